// The latency suite: what a call costs when it has next to no work to do.
#include <Kokkos_Core.hpp>

#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "harness/arrays.hpp"
#include "plain/plain.hpp"
#include "suites/running_total.hpp"
#include "suites/suites.hpp"

namespace bench {
namespace {

constexpr int side = 32;
constexpr int n = side * side;
constexpr int captured_views = 16;
constexpr int allocated_elements = 1 << 17;

using Square = Kokkos::View<double**>;
using Team = Kokkos::TeamPolicy<>::member_type;

// The time is the result, so no bytes are counted.
Case latency_case(const char* name, std::vector<Variant> variants, const Check& check,
                  int size = n) {
  return {.name = name,
          .precision = precision_name<double>(),
          .extents = {size},
          .variants = std::move(variants),
          .check = check};
}

// Launches follow each other without a wait, so on a GPU this is the rate of submission.
Case launch(const Vector<double>& in) {
  const auto out = allocate<Vector<double>>("out", n);
  const auto body = KOKKOS_LAMBDA(int i) { out(i) = in(i); };
  double* const to = out.data();
  const double* const from = in.data();
  return latency_case("launch",
                      {variant("kokkos", [=] { Kokkos::parallel_for("launch", n, body); }),
                       {"plain", plain::for_each_kernels(
                                     n, PLAIN_LAMBDA(int i) { to[i] = from[i]; })}},
                      check_array(out, Noise{}));
}

Case launch_and_fence(const Vector<double>& in) {
  Case work = launch(in);
  work.name = "launch-fence";
  const auto follow_with = [](Variant& way, void (*fence)()) {
    for (Kernel& kernel : way.kernels) {
      kernel.run = [run = kernel.run, fence] {
        run();
        fence();
      };
    }
  };
  follow_with(work.variants.front(), [] { Kokkos::fence(); });
  follow_with(work.variants.back(), plain::fence);
  return work;
}

// A large functor, like one that captures all of a solver's fields.
struct AverageOfMany {
  Vector<double> out;
  Kokkos::Array<Vector<double>, captured_views> inputs;

  KOKKOS_FUNCTION void operator()(int i) const {
    double sum = 0;
    for (int which = 0; which < captured_views; ++which) sum += inputs[which](i);
    out(i) = sum / captured_views;
  }
};

Case many_views() {
  AverageOfMany body{allocate<Vector<double>>("out", n), {}};
  for (int which = 0; which < captured_views; ++which) {
    body.inputs[which] = array_of<double>("input", n, Noise{});
  }
  return latency_case("16-views",
                      {variant("kokkos", [=] { Kokkos::parallel_for("many", n, body); })},
                      check_array(body.out, Noise{}));
}

Case square() {
  const auto in = allocate<Square>("in", side, side);
  const auto out = allocate<Square>("out", side, side);
  fill(in, Noise{});
  const auto point = KOKKOS_LAMBDA(int i, int j) { out(i, j) = in(i, j); };
  const auto row = KOKKOS_LAMBDA(const Team& team) {
    const int i = team.league_rank();
    // A copy, since other implementations take the count by reference and `side` is on the host.
    Kokkos::parallel_for(Kokkos::TeamVectorRange(team, int{side}),
                         [&](int j) { out(i, j) = in(i, j); });
  };
  const auto mdrange = [=] {
    Kokkos::parallel_for("square", Kokkos::MDRangePolicy<Kokkos::Rank<2>>({0, 0}, {side, side}),
                         point);
  };
  const auto teams = [=] {
    Kokkos::parallel_for("square", Kokkos::TeamPolicy<>(side, Kokkos::AUTO), row);
  };
  return latency_case("square", {variant("mdrange", mdrange), variant("teams", teams)},
                      check_array(out, Noise{}));
}

Case small_reduce(const Vector<double>& in) {
  const auto result = std::make_shared<double>();
  const auto body = KOKKOS_LAMBDA(int i, double& sum) { sum += in(i); };
  const double* const values = in.data();
  return latency_case(
      "reduce",
      {variant("kokkos", [=] { Kokkos::parallel_reduce("reduce", n, body, *result); }),
       {"plain", plain::sum_kernels(
                     n, PLAIN_LAMBDA(int i) { return values[i]; }, result)}},
      check_value(result, total_of(n, Noise{})));
}

Case small_scan() {
  const auto in = array_of<double>("in", n, Steps{});
  const auto out = allocate<Vector<double>>("out", n);
  const auto total = std::make_shared<double>();
  const auto body = KOKKOS_LAMBDA(int i, double& sum, bool is_final) {
    if (is_final) out(i) = sum;
    sum += in(i);
  };
  return latency_case("scan",
                      {variant("kokkos", [=] { Kokkos::parallel_scan("scan", n, body, *total); })},
                      check_both(check_array(out, RunningTotal<>{}),
                                 check_value<double>(total, RunningTotal<>{}(n))));
}

Case read_back(const Vector<double>& in) {
  const auto result = std::make_shared<double>();
  const auto last = Kokkos::subview(in, n - 1);
  return latency_case("read-back", {variant("kokkos", [=] { Kokkos::deep_copy(*result, last); })},
                      check_value<double>(result, Noise{}(n - 1)), 1);
}

// Frees a View and makes another, full of zeros, as a time step does with its temporaries.
Case new_view() {
  const auto view = std::make_shared<Vector<double>>("temporary", allocated_elements);
  const auto renew = [=] {
    *view = {};
    *view = Vector<double>("temporary", allocated_elements);
  };
  const Check check{.poison = [=] { fill(*view, Poison{}); },
                    .passes = [=] { return matches(*view, Constant<0>{}); }};
  return latency_case("new-view", {variant("kokkos", renew)}, check, allocated_elements);
}

void for_each_case(std::uint64_t /*array_bytes*/, const CaseVisitor& visit) {
  const auto in = array_of<double>("in", n, Noise{});
  visit(launch(in));
  visit(launch_and_fence(in));
  visit(many_views());
  visit(square());
  visit(small_reduce(in));
  visit(small_scan());
  visit(read_back(in));
  visit(new_view());
}

}  // namespace

Suite latency() { return {.name = "latency", .results = 12, .for_each_case = for_each_case}; }

}  // namespace bench
