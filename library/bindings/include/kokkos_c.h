// The C interface to Kokkos. See docs/c-interface.md.
//
// A function that can fail returns a status, and leaves its outputs alone unless that is
// KOKKOS_SUCCESS. Each handle that a function gives out is the caller's to release.
#pragma once

// NOLINTBEGIN(modernize-*): this is C
#include <kokkos/backend_numbers.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// The enumerations travel as plain integers, whose size every language agrees on.

// Errors.

typedef int32_t kokkos_status;
enum {
  KOKKOS_SUCCESS,
  KOKKOS_INVALID_ARGUMENT,
  KOKKOS_WRONG_STATE,    // for example, before kokkos_initialize or after kokkos_finalize
  KOKKOS_OUT_OF_MEMORY,  // release some views, and the same call may succeed
  KOKKOS_FAILURE         // of the GPU, of the system or of a callback
};

// Explains the calling thread's last failure. The text lasts until its next one.
const char* kokkos_last_error(void);

// The status of the calling thread's last failure since it last called this, or KOKKOS_SUCCESS. It
// tells a language that knows only that a function returns an integer whether that is a failure.
kokkos_status kokkos_take_last_status(void);

// Starting and stopping.

// Reads the --kokkos- flags among the arguments, which may be those of main, or none.
kokkos_status kokkos_initialize(int count, char* const* arguments);

// Frees the memory of all views. Their handles can then only be released.
kokkos_status kokkos_finalize(void);

int kokkos_is_initialized(void);
int kokkos_is_finalized(void);
int kokkos_num_threads(void);
int kokkos_device_id(void);  // -1 in a build with no GPU back end

// Describes the build and the hardware. The text lasts until the thread calls this again.
kokkos_status kokkos_configuration(int verbose, const char** text);

// Waits for all work on every instance.
kokkos_status kokkos_fence(const char* label);

// Spaces.

// KOKKOS_DEFAULT_EXECUTION, KOKKOS_DEFAULT_HOST_EXECUTION, or a back end: KOKKOS_SERIAL,
// KOKKOS_CUDA and so on. kokkos/backend_numbers.h lists them.
typedef int32_t kokkos_execution_space;

typedef int32_t kokkos_memory_space;
enum {
  KOKKOS_DEFAULT_SPACE,  // that of the default execution space
  KOKKOS_HOST_SPACE,
  KOKKOS_DEVICE_SPACE,  // CudaSpace, HIPSpace or CheckedSpace: out of the host's reach
  KOKKOS_SHARED_SPACE,  // this and the next are HostSpace in a build with no device
  KOKKOS_PINNED_SPACE
};

// The name() of the C++ class, such as "OpenMP" or "CudaUVM". Null if this build has no such space.
const char* kokkos_execution_space_name(kokkos_execution_space space);
const char* kokkos_memory_space_name(kokkos_memory_space space);

// Instances of execution spaces. A function whose first parameter is `on` queues its work on that
// instance. Given null, it comes after all earlier work and has finished on return.

typedef struct kokkos_instance kokkos_instance;

kokkos_status kokkos_instance_default(kokkos_execution_space space, kokkos_instance** instance);

// Makes `count` independent instances, which share the hardware of `whole` according to `weights`.
kokkos_status kokkos_instance_partition(const kokkos_instance* whole, int count,
                                        const double* weights, kokkos_instance** parts);

// A stream is a cudaStream_t, a hipStream_t or the address of an in-order sycl::queue. This one
// stays the caller's, and must outlive the instance.
kokkos_status kokkos_instance_from_stream(void* stream, kokkos_instance** instance);

// Gives null for an instance that is not a GPU's.
kokkos_status kokkos_instance_stream(const kokkos_instance* instance, void** stream);

// Has the instance's later work wait for what is now queued on the stream.
kokkos_status kokkos_instance_wait_for_stream(const kokkos_instance* instance, void* stream);

kokkos_status kokkos_instance_concurrency(const kokkos_instance* instance, int* threads);
kokkos_status kokkos_instance_fence(const kokkos_instance* instance, const char* label);
kokkos_status kokkos_instance_release(kokkos_instance* instance);  // null is allowed

// Views.

typedef struct kokkos_view kokkos_view;

typedef int32_t kokkos_type;
enum {
  KOKKOS_STRUCT,  // any other type that can be copied as bytes
  KOKKOS_BOOL,
  KOKKOS_INT8,
  KOKKOS_INT16,
  KOKKOS_INT32,
  KOKKOS_INT64,
  KOKKOS_UINT8,
  KOKKOS_UINT16,
  KOKKOS_UINT32,
  KOKKOS_UINT64,
  KOKKOS_FLOAT16,
  KOKKOS_BFLOAT16,
  KOKKOS_FLOAT32,
  KOKKOS_FLOAT64,
  KOKKOS_COMPLEX64,  // two of KOKKOS_FLOAT32
  KOKKOS_COMPLEX128
};

typedef int32_t kokkos_layout;
enum {
  KOKKOS_DEFAULT_LAYOUT,  // that of a C++ View in the same memory space
  KOKKOS_LAYOUT_LEFT,
  KOKKOS_LAYOUT_RIGHT,
  KOKKOS_LAYOUT_STRIDE
};

enum { KOKKOS_MAX_RANK = 8 };

// Says what a view is, or what a new one is to be. In a request, a field that is zero takes its
// default; from kokkos_view_describe, every field is filled in.
typedef struct kokkos_descriptor {
  void* data;  // the first element. A request gives it only to kokkos_view_wrap
  kokkos_type type;
  int32_t element_bytes;  // a request needs it only for KOKKOS_STRUCT
  kokkos_memory_space space;
  kokkos_layout layout;
  int32_t read_only;
  int32_t rank;
  int64_t extents[KOKKOS_MAX_RANK];
  int64_t strides[KOKKOS_MAX_RANK];  // in elements. A request gives them only for LAYOUT_STRIDE
} kokkos_descriptor;

// The `options` of an allocation: any of these, joined with |.
enum { KOKKOS_WITHOUT_INITIALIZING = 1, KOKKOS_ALLOW_PADDING = 2 };

// The elements start as zeros.
kokkos_status kokkos_view_allocate(const kokkos_instance* on, const char* label,
                                   const kokkos_descriptor* request, uint32_t options,
                                   kokkos_view** view);

// A view of memory that is not Kokkos's. If `release` is not null, it is called with `context` once
// no view and no queued work uses the memory.
kokkos_status kokkos_view_wrap(const char* label, const kokkos_descriptor* request,
                               void (*release)(void* context), void* context, kokkos_view** view);

// The `limits` of a shared handle: any of these, joined with |. An unmanaged one owns nothing.
enum { KOKKOS_UNMANAGED = 1, KOKKOS_READ_ONLY = 2 };

// Another handle to the same elements, which live until the last handle or C++ View of them goes.
kokkos_status kokkos_view_share(const kokkos_view* view, uint32_t limits, kokkos_view** shared);
kokkos_status kokkos_view_release(kokkos_view* view);  // null is allowed

kokkos_status kokkos_view_describe(const kokkos_view* view, kokkos_descriptor* descriptor);
kokkos_status kokkos_view_label(const kokkos_view* view, const char** label);  // lasts like `view`
kokkos_status kokkos_view_use_count(const kokkos_view* view, int* count);

// Every step-th index of [begin, end). A step of 0 takes `begin` alone, and drops the dimension.
typedef struct kokkos_slice {
  int64_t begin, end, step;
} kokkos_slice;

kokkos_status kokkos_subview(const kokkos_view* view, int rank, const kokkos_slice* slices,
                             kokkos_view** subview);

// A new allocation in `space`, with the view's type, extents and order of indices, and no gaps.
kokkos_status kokkos_create_mirror(const kokkos_instance* on, const kokkos_view* view,
                                   kokkos_memory_space space, uint32_t options,
                                   kokkos_view** mirror);

// As above, but shares a writable view that is in `space`. For KOKKOS_HOST_SPACE, any memory that
// the host reaches will do.
kokkos_status kokkos_create_mirror_view(const kokkos_instance* on, const kokkos_view* view,
                                        kokkos_memory_space space, uint32_t options,
                                        kokkos_view** mirror);

// The two need the same type and extents. Their layouts and spaces may differ.
kokkos_status kokkos_deep_copy(const kokkos_instance* on, const kokkos_view* to,
                               const kokkos_view* from);

// `value` points to one element in host memory.
kokkos_status kokkos_fill(const kokkos_instance* on, const kokkos_view* view, const void* value);

// Both give this handle other extents, and leave other handles as they are. Resizing keeps the
// elements that still fit. Reallocating frees first, so it leaves the view empty if memory runs
// out.
kokkos_status kokkos_resize(const kokkos_instance* on, kokkos_view* view, int rank,
                            const int64_t* extents, uint32_t options);
kokkos_status kokkos_realloc(const kokkos_instance* on, kokkos_view* view, int rank,
                             const int64_t* extents, uint32_t options);

// Loops on a host instance, or with null on the default one. They have finished on return.

// The indices [begin[d], end[d]) of each dimension. Dimension 0 is to vary fastest.
typedef struct kokkos_box {
  int64_t begin[KOKKOS_MAX_RANK];
  int64_t end[KOKKOS_MAX_RANK];
} kokkos_box;

// Does a part of a loop, while other threads do others. In a reduction it adds to `*partial`. A
// result other than 0 makes the loop fail, and skip the parts that have not begun.
typedef int (*kokkos_body)(void* context, const kokkos_box* part, void* partial);

typedef struct kokkos_reducer {
  size_t bytes;  // of a value
  const void* identity;
  void (*join)(void* context, void* into, const void* from);
} kokkos_reducer;

kokkos_status kokkos_parallel_for(const kokkos_instance* instance, const char* label, int rank,
                                  const kokkos_box* box, kokkos_body body, void* context);
kokkos_status kokkos_parallel_reduce(const kokkos_instance* instance, const char* label, int rank,
                                     const kokkos_box* box, kokkos_body body, void* context,
                                     const kokkos_reducer* reducer, void* result);

// In a body, which of the instance's threads this is, from 0.
int kokkos_thread_number(void);

// DLPack. The two structs are those of dlpack.h; the `legacy` functions take that of version 0.

struct DLManagedTensorVersioned;
struct DLManagedTensor;

// The tensor keeps the elements alive until its deleter is called. The consumer's `stream` is made
// to wait for the work now queued on `after`; if that is null, this waits for all work.
kokkos_status kokkos_dlpack_export(const kokkos_view* view, const kokkos_instance* after,
                                   void* stream, struct DLManagedTensorVersioned** tensor);
kokkos_status kokkos_dlpack_export_legacy(const kokkos_view* view, const kokkos_instance* after,
                                          void* stream, struct DLManagedTensor** tensor);

// On success the view takes the tensor over, and calls its deleter in the end.
kokkos_status kokkos_dlpack_import(const char* label, struct DLManagedTensorVersioned* tensor,
                                   kokkos_view** view);
kokkos_status kokkos_dlpack_import_legacy(const char* label, struct DLManagedTensor* tensor,
                                          kokkos_view** view);

// The device that an export would name.
kokkos_status kokkos_dlpack_device(const kokkos_view* view, int32_t* type, int32_t* id);

// The destructor for a PyCapsule around an export: it deletes a tensor that nobody consumed.
void kokkos_dlpack_destroy_capsule(void* capsule);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*)
