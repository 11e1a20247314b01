// Instances, and loops over callbacks.
#include <math.h>

#include "check.h"
#include "kernels.h"

static void test_instances(kokkos_execution_space space) {
  kokkos_instance *whole = NULL, *parts[2] = {NULL, NULL};
  int threads = 0;
  OK(kokkos_instance_default(space, &whole));
  REJECTS(kokkos_instance_partition(whole, 0, NULL, parts), "0 parts");
  REJECTS(kokkos_instance_partition(whole, 2, (double[]){1, NAN}, parts), "weight");
  OK(kokkos_instance_partition(whole, 2, (double[]){1, 2}, parts));
  OK(kokkos_instance_concurrency(parts[1], &threads));
  const int is_threaded = space == KOKKOS_OPENMP || space == KOKKOS_THREADS || space == KOKKOS_HPX;
  CHECK(is_threaded ? threads == 2 : threads >= 1);

  const kokkos_descriptor request = {.type = KOKKOS_FLOAT64, .rank = 1, .extents = {1000}};
  kokkos_view *view = NULL, *mirror = NULL;
  OK(kokkos_view_allocate(parts[0], "queued", &request, KOKKOS_WITHOUT_INITIALIZING, &view));
  OK(kokkos_fill(parts[0], view, &(double){2.5}));
  OK(kokkos_create_mirror(parts[0], view, KOKKOS_PINNED_SPACE, 0, &mirror));
  OK(kokkos_deep_copy(parts[0], mirror, view));
  OK(kokkos_instance_fence(parts[0], NULL));
  CHECK(((double*)described(mirror).data)[999] == 2.5);

  OK(kokkos_view_release(mirror));
  OK(kokkos_view_release(view));
  OK(kokkos_instance_release(parts[0]));
  OK(kokkos_instance_release(parts[1]));
  OK(kokkos_instance_release(whole));
}

// On a GPU, the second kernel would overtake the first if the streams were not ordered.
static void test_streams(void) {
  kokkos_instance *whole = NULL, *parts[2] = {NULL, NULL}, *adopted = NULL;
  void* stream = (void*)&whole;
  OK(kokkos_instance_default(KOKKOS_DEFAULT_EXECUTION, &whole));
  OK(kokkos_instance_partition(whole, 2, (double[]){1, 1}, parts));
  OK(kokkos_instance_stream(parts[0], &stream));
  CHECK((stream != NULL) == (kokkos_device_id() >= 0));
  if (stream)
    OK(kokkos_instance_from_stream(stream, &adopted));
  else
    REJECTS(kokkos_instance_from_stream(stream, &adopted), "no GPU");

  const kokkos_descriptor request = {.type = KOKKOS_FLOAT64, .rank = 1, .extents = {1}};
  kokkos_view *x = allocated("x", request), *y = allocated("y", request);
  double result = 0;
  OK(axpy(parts[1], 0, x, y));  // loading a kernel waits for the GPU, which would hide a race
  OK(increment_slowly(stream ? adopted : parts[0], x));
  OK(kokkos_instance_wait_for_stream(parts[1], stream));
  OK(axpy(parts[1], 3, x, y));
  read_view(&result, y);
  CHECK(result == 3);

  OK(kokkos_view_release(x));
  OK(kokkos_view_release(y));
  OK(kokkos_instance_release(adopted));
  OK(kokkos_instance_release(parts[0]));
  OK(kokkos_instance_release(parts[1]));
  OK(kokkos_instance_release(whole));
}

static int note_threads(void* context, const kokkos_box* part, void* partial) {
  int(*visits)[7] = context;
  for (int64_t j = part->begin[1]; j < part->end[1]; ++j)
    for (int64_t i = part->begin[0]; i < part->end[0]; ++i)
      visits[j][i] += 1 + kokkos_thread_number();
  return partial != NULL;
}

static int add_indices(void* context, const kokkos_box* part, void* partial) {
  for (int64_t i = part->begin[0]; i < part->end[0]; ++i) *(int64_t*)partial += i;
  return context ? kokkos_finalize() : 0;
}

static void add(void* context, void* into, const void* from) {
  (void)context;
  *(int64_t*)into += *(const int64_t*)from;
}

static void test_loops(void) {
  int visits[6][7] = {{0}};
  OK(kokkos_parallel_for(NULL, "visit", 2, &(kokkos_box){{1, 0}, {7, 6}}, note_threads, visits));
  CHECK(visits[0][0] == 0 && visits[0][1] == 1 && visits[5][6] == kokkos_num_threads());

  const kokkos_reducer sum = {sizeof(int64_t), &(int64_t){0}, add};
  const kokkos_box range = {{-5}, {1001}};
  int64_t total = -1;
  OK(kokkos_parallel_reduce(NULL, "sum", 1, &(kokkos_box){{4}, {4}}, add_indices, NULL, &sum,
                            &total));
  CHECK(total == 0);
  OK(kokkos_parallel_reduce(NULL, "sum", 1, &range, add_indices, NULL, &sum, &total));
  CHECK(total == 500500 - 15);
  FAILS(kokkos_parallel_reduce(NULL, "stop", 1, &range, add_indices, visits, &sum, &total),
        KOKKOS_FAILURE, "\"stop\" returned 2");
  CHECK(total == 500500 - 15 && kokkos_is_initialized());

  REJECTS(kokkos_parallel_for(NULL, "", 1, &(kokkos_box){{2}, {1}}, add_indices, NULL),
          "backwards");
  REJECTS(kokkos_parallel_for(NULL, "", 1, &range, NULL, NULL), "`body` is null");
  REJECTS(kokkos_parallel_for(NULL, "", 0, &range, add_indices, NULL), "1 to 8");
  if (kokkos_memory_space_name(KOKKOS_DEVICE_SPACE)) {
    kokkos_instance* device = NULL;
    OK(kokkos_instance_default(KOKKOS_DEFAULT_EXECUTION, &device));
    REJECTS(kokkos_parallel_for(device, "", 1, &range, add_indices, NULL), "A callback cannot run");
    OK(kokkos_instance_release(device));
  }
}

void test_execution(void) {
  for (kokkos_execution_space space = KOKKOS_SERIAL; space <= KOKKOS_CHECKED; ++space) {
    kokkos_instance* absent = NULL;
    if (kokkos_execution_space_name(space))
      test_instances(space);
    else
      REJECTS(kokkos_instance_default(space, &absent), "has no execution space");
  }
  test_streams();
  test_loops();
}
