// The loops of plain.hpp as SYCL kernels, on the queue of Kokkos's default instance. A shape's name
// gives the work-items of a group, then the elements that each takes.
#pragma once

#include <Kokkos_Core.hpp>
#include <sycl/sycl.hpp>

#include <cstddef>
#include <memory>
#include <new>
#include <string>
#include <vector>

#include "harness/case.hpp"
#include "harness/sizing.hpp"

#define PLAIN_FUNCTION
#define PLAIN_LAMBDA [=]

namespace bench::plain {
namespace device {

inline constexpr int group_items = 256;

inline sycl::queue& queue() { return Kokkos::DefaultExecutionSpace().sycl_queue(); }

inline sycl::nd_range<1> range_for(int n, int per_item) {
  const std::size_t groups = (std::size_t{1} * n - 1) / (std::size_t{group_items} * per_item) + 1;
  return {groups * group_items, group_items};
}

inline std::string shape_name(int per_item) {
  return std::to_string(group_items) + "x" + std::to_string(per_item);
}

template <int PerItem, class Body>
void for_own_elements(sycl::nd_item<1> item, int n, const Body& body) {
  const auto first =
      static_cast<int>(item.get_group(0) * group_items * PerItem + item.get_local_id(0));
  for (int k = 0; k < PerItem; ++k) {
    if (const int i = first + k * group_items; i < n) body(i);
  }
}

template <int PerItem, class Body>
Kernel for_each(int n, Body body) {
  const auto run = [=] {
    queue().parallel_for(range_for(n, PerItem),
                         [=](sycl::nd_item<1> item) { for_own_elements<PerItem>(item, n, body); });
  };
  return {run, shape_name(PerItem)};
}

template <int PerItem, class T, class Term>
Kernel sum(int n, Term term, const std::shared_ptr<T>& result) {
  const std::shared_ptr<T> total(sycl::malloc_device<T>(1, queue()),
                                 [](T* value) { sycl::free(value, queue()); });
  if (!total) throw std::bad_alloc();
  const auto run = [=] {
    const auto reduction = sycl::reduction(total.get(), sycl::plus<T>(),
                                           sycl::property::reduction::initialize_to_identity());
    queue().parallel_for(range_for(n, PerItem), reduction, [=](sycl::nd_item<1> item, auto& own) {
      for_own_elements<PerItem>(item, n, [&](int i) { own += term(i); });
    });
    queue().copy(total.get(), result.get(), 1).wait_and_throw();
  };
  return {run, shape_name(PerItem)};
}

}  // namespace device

inline Memory memory(const Memory& host) {
  const sycl::device chosen = device::queue().get_device();
  if (!chosen.is_gpu()) return host;
  return {.cache_bytes = chosen.get_info<sycl::info::device::global_mem_cache_size>(),
          .usable_bytes = chosen.get_info<sycl::info::device::global_mem_size>(),
          .on_gpu = true};
}

inline void fence() { device::queue().wait_and_throw(); }

template <class T>
void copy(T* to, const T* from, int n) {
  device::queue().copy(from, to, n).wait_and_throw();
}

template <class Body>
void for_each(int n, Body body) {
  device::for_each<1>(n, body).run();
}

template <class T, class Term>
T sum(int n, Term term) {
  const auto result = std::make_shared<T>();
  device::sum<16>(n, term, result).run();
  return *result;
}

template <class Body>
std::vector<Kernel> for_each_kernels(int n, Body body) {
  return {device::for_each<1>(n, body), device::for_each<4>(n, body)};
}

template <class T, class Term>
std::vector<Kernel> sum_kernels(int n, Term term, const std::shared_ptr<T>& result) {
  return {device::sum<16>(n, term, result), device::sum<64>(n, term, result)};
}

// The runtime chooses the groups.
template <int Rank, class Body>
std::vector<Kernel> interior_kernels(int side, Body body) {
  const auto inner = static_cast<std::size_t>(side - 2);
  const sycl::range<3> points(Rank == 2 ? 1 : inner, inner, inner);
  return {Kernel{[=] {
    device::queue().parallel_for(points, [=](sycl::id<3> at) {
      const int plane = Rank == 2 ? 0 : 1 + static_cast<int>(at[0]);
      body((plane * side + 1 + static_cast<int>(at[1])) * side + 1 + static_cast<int>(at[2]));
    });
  }}};
}

template <class T>
std::vector<Kernel> count_kernels(int n, const int* places, T* counts) {
  using Count = sycl::atomic_ref<T, sycl::memory_order::relaxed, sycl::memory_scope::device>;
  return for_each_kernels(n, [=](int i) { Count(counts[places[i]]) += T{1}; });
}

}  // namespace bench::plain
