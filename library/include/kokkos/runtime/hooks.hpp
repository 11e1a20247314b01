// Where the library tells a profiling tool what it does. With no tool, each costs one branch.
#pragma once

#include <kokkos/runtime/backend.hpp>
#include <kokkos/runtime/observer.hpp>

#include <cstddef>
#include <cstdint>
#include <string>

namespace Kokkos::detail {
class Record;
struct League;
struct Loop;
struct Results;
}  // namespace Kokkos::detail

namespace Kokkos::detail::hooks {

// True while a tool library is loaded or a callback is set.
extern bool active;

// Tools see a global fence as a fence on instance 0 of the back end.
enum class Event : unsigned char {
  parallel_for,
  parallel_reduce,
  parallel_scan,
  fence,
  global_fence
};

// `unlabelled` is the text of __PRETTY_FUNCTION__ in `signature<Functor, Tag>`, from which a
// kernel with an empty label takes its name. It is null for a fence.
std::uint64_t begin(Event event, const char* label, const char* unlabelled, InstanceRef where);
std::uint64_t begin(Event event, const char* label, const char* unlabelled, const Loop& loop,
                    const Results* results);
std::uint64_t begin(Event event, const char* label, const char* unlabelled, const League& league,
                    const Results* results);
void end(Event event, std::uint64_t id);

template <class Functor, class Tag = void>
constexpr const char* signature() {
  return __PRETTY_FUNCTION__;
}

// "Functor" or "Functor/Tag", from a signature.
std::string kernel_name(const char* signature);

// Reports a kernel or a fence that lasts as long as this object.
class Scope {
 public:
  Scope(Event event, Label label, const char* unlabelled, InstanceRef where)
      : event_(event), reported_(active) {
    if (reported_) [[unlikely]]
      id_ = begin(event, label.c_str(), unlabelled, where);
    observer::before_launch(unlabelled);
  }
  // For a Loop or a League. `results` is null for a parallel_for.
  template <class Work>
  Scope(Event event, Label label, const char* unlabelled, const Work& work, const Results* results)
      : event_(event), reported_(active) {
    if (reported_) [[unlikely]]
      id_ = begin(event, label.c_str(), unlabelled, work, results);
    observer::before_launch(unlabelled);
  }
  ~Scope() {
    if (reported_) [[unlikely]]
      end(event_, id_);
  }
  Scope(const Scope&) = delete;
  Scope& operator=(const Scope&) = delete;

 private:
  Event event_;
  bool reported_;
  std::uint64_t id_ = 0;
};

// Marks a function of the library, such as sort, for as long as this object lives. Our own tool
// shows the kernels, fences and allocations within it as one row.
class LibraryCall {
 public:
  LibraryCall(Label label, InstanceRef where) : reported_(active && begin(label, where)) {}
  ~LibraryCall() {
    if (reported_) end();
  }
  LibraryCall(const LibraryCall&) = delete;
  LibraryCall& operator=(const LibraryCall&) = delete;

 private:
  static bool begin(Label label, InstanceRef where);
  static void end();

  bool reported_;
};

// While one of these lives, tools hear of no kernel or fence from the calling thread, and nothing
// waits on their behalf. A thread that records a GPU's graph, or runs inside one, must not wait.
class Muted {
 public:
  Muted();
  ~Muted();
  Muted(const Muted&) = delete;
  Muted& operator=(const Muted&) = delete;

  static bool here();
};

// A block of memory, as tools see it. Callers test `active` before the calls below.
struct Block {
  Memory memory;
  const char* label;
  const void* address;
  bool dense = false;  // in a copy: its elements fill exactly the reported bytes
};

// An allocation lasts from the first of these to the second, and a release from the third to the
// fourth.
void allocating();
void allocated(const Block& block, std::size_t bytes);
void freed(const Block& block, std::size_t bytes);
void released();

void begin_copy(InstanceRef where, bool blocking, const Block& to, const Block& from,
                std::size_t bytes);
void end_copy();

// A mirror was asked for, and shares the memory of this allocation. The record may be null.
void shared_mirror(const Record* source);

}  // namespace Kokkos::detail::hooks
