// parallel_for and parallel_reduce over callbacks. The host engine already calls one function for
// each part of a loop, so a callback costs nothing for each index.
#include <kokkos/host/launch.hpp>
#include <kokkos/runtime/hooks.hpp>

#include "descriptor.hpp"
#include "handles.hpp"
#include "spaces.hpp"
#include "status.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>

namespace Kokkos::detail::bindings {
namespace {

struct Callbacks {
  kokkos_body body;
  void* context;
  std::size_t rank;
  const kokkos_reducer* reducer;
  mutable std::atomic<int> failure{0};
};

const Callbacks& callbacks_in(const void* erased) { return *static_cast<const Callbacks*>(erased); }

void run_part(const void* functor, const void* /*reducer*/, const Box& box, void* slot) {
  const Callbacks& callbacks = callbacks_in(functor);
  if (callbacks.failure != 0) return;
  kokkos_box part{};
  std::copy_n(box.begin, callbacks.rank, part.begin);
  std::copy_n(box.end, callbacks.rank, part.end);
  if (const int result = callbacks.body(callbacks.context, &part, slot)) callbacks.failure = result;
}

constexpr host::Operations through_callbacks{
    .construct =
        [](const void* reducer, void* slot) {
          const kokkos_reducer& given = *callbacks_in(reducer).reducer;
          std::memcpy(slot, given.identity, given.bytes);
        },
    .join =
        [](const void* reducer, void* into, void* from) {
          const Callbacks& callbacks = callbacks_in(reducer);
          if (callbacks.failure == 0) callbacks.reducer->join(callbacks.context, into, from);
        },
    .final = [](const void* /*reducer*/, void* /*slot*/) {},
    .store =
        [](const void* reducer, void* slot, void* const* results) {
          const Callbacks& callbacks = callbacks_in(reducer);
          if (callbacks.failure == 0) std::memcpy(results[0], slot, callbacks.reducer->bytes);
        },
    .destroy = [](const void* /*reducer*/, void* /*slot*/) {},
    .needs_runs = true,  // the caller's join may depend on the order
    .joins_in_any_order = false};

Loop loop_over(const kokkos_instance* instance, int rank, const kokkos_box& box) {
  Loop loop{};
  loop.where = instance ? known(instance).ref() : InstanceRef{DefaultHostExecutionSpace::backend};
  if (!is_host(loop.where.backend))
    reject(std::string("A callback cannot run on ") + name_of(loop.where.backend) +
           ". Use a host execution space, or write the kernel in C++.");
  if (rank < 1 || rank > KOKKOS_MAX_RANK)
    reject("A loop has 1 to 8 dimensions, not " + std::to_string(rank) + ".");
  loop.rank = rank;
  std::int64_t points = 1;
  for (int d = 0; d < rank; ++d) {
    std::int64_t extent = 0;
    if (__builtin_sub_overflow(box.end[d], box.begin[d], &extent) || extent < 0 ||
        __builtin_mul_overflow(points, std::max<std::int64_t>(extent, 1), &points))
      reject("A loop cannot run from " + list_text(box.begin, rank) + " to " +
             list_text(box.end, rank) + ": it would go backwards, or have over 2^63 points.");
    loop.box.begin[d] = box.begin[d];
    loop.box.end[d] = box.end[d];
  }
  return loop;
}

void run_loop(const char* label, const Loop& loop, const Callbacks& callbacks,
              const host::Reduction* reduction) {
  if (!callbacks.body) reject("The argument `body` is null.");
  const hooks::Scope reported(
      reduction ? hooks::Event::parallel_reduce : hooks::Event::parallel_for, label, nullptr,
      loop.where);
  host::WorkerLauncher::launch(loop, {label, run_part, &callbacks}, reduction);
  if (callbacks.failure != 0)
    throw_error("The body of the loop \"%s\" returned %d.", label, callbacks.failure.load());
}

}  // namespace

extern "C" {

kokkos_status kokkos_parallel_for(const kokkos_instance* instance, const char* label, int rank,
                                  const kokkos_box* box, kokkos_body body, void* context) {
  return while_running([&] {
    const Loop loop = loop_over(instance, rank, required(box, "box"));
    run_loop(or_empty(label), loop, {body, context, loop.rank, nullptr}, nullptr);
  });
}

kokkos_status kokkos_parallel_reduce(const kokkos_instance* instance, const char* label, int rank,
                                     const kokkos_box* box, kokkos_body body, void* context,
                                     const kokkos_reducer* reducer, void* result) {
  return while_running([&] {
    const Loop loop = loop_over(instance, rank, required(box, "box"));
    const auto [bytes, identity, join] = required(reducer, "reducer");
    if (bytes == 0 || bytes > INT32_MAX || !identity || !join)
      reject("A reducer needs an identity, a join, and a size below 2 GiB.");
    require_pointer(result, "result");
    const Callbacks callbacks{body, context, loop.rank, reducer};
    const Destination destination{result, Memory::host, true, bytes, 1};
    const Results results{&destination, 1, 1, bytes};
    const host::Reduction reduction{through_callbacks, &callbacks, results};
    run_loop(or_empty(label), loop, callbacks, &reduction);
  });
}

int kokkos_thread_number() { return DefaultHostExecutionSpace::impl_hardware_thread_id(); }

}  // extern "C"

}  // namespace Kokkos::detail::bindings
