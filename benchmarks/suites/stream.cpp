// The stream suite: the memory bandwidth of copy, mul, add, triad and dot, in float and double.
#include <Kokkos_Core.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <utility>
#include <vector>

#include "harness/arrays.hpp"
#include "plain/plain.hpp"
#include "suites/dot_data.hpp"
#include "suites/suites.hpp"

namespace bench {
namespace {

constexpr int scalar = 3;

// The value of x * a + y * b, from the formulas of the two inputs and not from their arrays.
struct Blend {
  int x;
  int y;

  PLAIN_FUNCTION int operator()(int i) const { return x * Noise{}(i) + y * Noise{~0U}(i); }
};

template <class T>
Case stream_case(const char* name, int arrays_moved, int n, std::function<void()> library,
                 std::vector<Kernel> twin, const Check& check) {
  return {.name = name,
          .precision = precision_name<T>(),
          .extents = {n},
          .bytes = sizeof(T) * arrays_moved * n,
          .variants = {variant("kokkos", std::move(library)), {"plain", std::move(twin)}},
          .check = check};
}

template <class T>
Case copy(const Vector<T>& out, const Vector<T>& a) {
  const int n = out.extent_int(0);
  const auto body = KOKKOS_LAMBDA(std::int64_t i) { out(i) = a(i); };
  const auto library = [=] { Kokkos::parallel_for("copy", n, body); };

  T* const z = out.data();
  const T* const x = a.data();
  const auto twin = plain::for_each_kernels(n, PLAIN_LAMBDA(int i) { z[i] = x[i]; });
  return stream_case<T>("copy", 2, n, library, twin, check_array(out, Blend{1, 0}));
}

template <class T>
Case mul(const Vector<T>& out, const Vector<T>& a) {
  const int n = out.extent_int(0);
  const auto body = KOKKOS_LAMBDA(std::int64_t i) { out(i) = scalar * a(i); };
  const auto library = [=] { Kokkos::parallel_for("mul", n, body); };

  T* const z = out.data();
  const T* const x = a.data();
  const auto twin = plain::for_each_kernels(n, PLAIN_LAMBDA(int i) { z[i] = scalar * x[i]; });
  return stream_case<T>("mul", 2, n, library, twin, check_array(out, Blend{scalar, 0}));
}

template <class T>
Case add(const Vector<T>& out, const Vector<T>& a, const Vector<T>& b) {
  const int n = out.extent_int(0);
  const auto body = KOKKOS_LAMBDA(std::int64_t i) { out(i) = a(i) + b(i); };
  const auto library = [=] { Kokkos::parallel_for("add", n, body); };

  T* const z = out.data();
  const T* const x = a.data();
  const T* const y = b.data();
  const auto twin = plain::for_each_kernels(n, PLAIN_LAMBDA(int i) { z[i] = x[i] + y[i]; });
  return stream_case<T>("add", 3, n, library, twin, check_array(out, Blend{1, 1}));
}

template <class T>
Case triad(const Vector<T>& out, const Vector<T>& a, const Vector<T>& b) {
  const int n = out.extent_int(0);
  const auto body = KOKKOS_LAMBDA(std::int64_t i) { out(i) = a(i) + scalar * b(i); };
  const auto library = [=] { Kokkos::parallel_for("triad", n, body); };

  T* const z = out.data();
  const T* const x = a.data();
  const T* const y = b.data();
  const auto twin =
      plain::for_each_kernels(n, PLAIN_LAMBDA(int i) { z[i] = x[i] + scalar * y[i]; });
  return stream_case<T>("triad", 3, n, library, twin, check_array(out, Blend{1, scalar}));
}

// Overwrites both inputs.
template <class T>
Case dot(const Vector<T>& a, const Vector<T>& b) {
  const int n = a.extent_int(0);
  const DotData<T> data(n);
  fill(a, data.left());
  fill(b, data.right());
  const auto result = std::make_shared<T>();

  const auto body = KOKKOS_LAMBDA(std::int64_t i, T& sum) { sum += a(i) * b(i); };
  const auto library = [=] { Kokkos::parallel_reduce("dot", n, body, *result); };

  const T* const x = a.data();
  const T* const y = b.data();
  const auto twin = plain::sum_kernels(n, PLAIN_LAMBDA(int i) { return x[i] * y[i]; }, result);
  return stream_case<T>("dot", 2, n, library, twin, check_value(result, data.dot()));
}

template <class T>
void for_each_case_in(std::uint64_t array_bytes, const CaseVisitor& visit) {
  const std::uint64_t n = array_bytes / sizeof(T);
  const auto a = allocate<Vector<T>>("a", n);
  const auto b = allocate<Vector<T>>("b", n);
  const auto out = allocate<Vector<T>>("out", n);
  fill(a, Blend{1, 0});
  fill(b, Blend{0, 1});
  fill(out, Poison{});

  visit(copy(out, a));
  visit(mul(out, a));
  visit(add(out, a, b));
  visit(triad(out, a, b));
  visit(dot(a, b));
}

void for_each_case(std::uint64_t array_bytes, const CaseVisitor& visit) {
  for_each_case_in<float>(array_bytes, visit);
  for_each_case_in<double>(array_bytes, visit);
}

}  // namespace

Suite stream() {
  return {.name = "stream", .arrays = 3, .results = 20, .for_each_case = for_each_case};
}

}  // namespace bench
