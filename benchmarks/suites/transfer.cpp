// The transfer suite: deep_copy between the host and the device, and within the device, and fills.
// With a host back end, both sides are host memory.
#include <Kokkos_Core.hpp>
#include <Kokkos_Random.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "harness/arrays.hpp"
#include "harness/sizing.hpp"
#include "plain/plain.hpp"
#include "suites/moments.hpp"
#include "suites/suites.hpp"

namespace bench {
namespace {

using Mirror = Vector<double>::host_mirror_type;
using Pinned = Kokkos::View<double*, Kokkos::SharedHostPinnedSpace>;

// The twins' loops run on the device, so host arrays have loops of their own.
template <class View, class Formula>
void fill_on_host(const View& view, Formula formula) {
  for (int i = 0; i < view.extent_int(0); ++i) view(i) = formula(i);
}

template <class View>
bool holds_noise(const View& view) {
  int right = 0;
  for (int i = 0; i < view.extent_int(0); ++i) right += view(i) == Noise{}(i) ? 1 : 0;
  return right == view.extent_int(0);
}

// `passes` is how often each element counts: once over the link, twice within one memory.
Case transfer_case(std::string name, std::vector<int> extents, int passes,
                   std::vector<Variant> variants, const Check& check) {
  std::uint64_t bytes = passes * sizeof(double);
  for (const int extent : extents) bytes *= extent;
  return {.name = std::move(name),
          .precision = precision_name<double>(),
          .extents = std::move(extents),
          .bytes = bytes,
          .variants = std::move(variants),
          .check = check};
}

template <class To, class From>
Case copy_case(const std::string& name, int passes, const To& to, const From& from,
               const Check& check) {
  const int n = to.extent_int(0);
  return transfer_case(name, {n}, passes,
                       {variant("kokkos", [=] { Kokkos::deep_copy(to, from); }),
                        variant("plain", [=] { plain::copy(to.data(), from.data(), n); })},
                       check);
}

template <class Host>
void for_each_direction(const std::string& kind, const Vector<double>& device, const Host& host,
                        const CaseVisitor& visit) {
  fill_on_host(host, Noise{});
  visit(copy_case("from-" + kind, 1, device, host, check_array(device, Noise{})));
  fill(device, Noise{});
  visit(copy_case("to-" + kind, 1, host, device,
                  {.poison = [=] { fill_on_host(host, Poison{}); },
                   .passes = [=] { return holds_noise(host); }}));
}

// What writing a result out costs: a new mirror, the copy, and freeing the mirror before.
Case new_mirror(const Vector<double>& device) {
  const auto mirror = std::make_shared<Mirror>(Kokkos::create_mirror(device));
  const auto library = [=] {
    *mirror = {};
    *mirror = Kokkos::create_mirror(Kokkos::WithoutInitializing, device);
    Kokkos::deep_copy(*mirror, device);
  };
  return transfer_case("new-mirror", {device.extent_int(0)}, 1, {variant("kokkos", library)},
                       {.poison = [=] { fill_on_host(*mirror, Poison{}); },
                        .passes = [=] { return holds_noise(*mirror); }});
}

Case within_device(const Vector<double>& device) {
  const auto out = allocate<Vector<double>>("out", device.size());
  return copy_case("on-device", 2, out, device, check_array(out, Noise{}));
}

Case fill_with_value(int n) {
  constexpr int value = 7;  // not zero, which a memset could write
  const auto out = allocate<Vector<double>>("out", n);
  double* const to = out.data();
  return transfer_case(
      "fill", {n}, 1,
      {variant("kokkos", [=] { Kokkos::deep_copy(out, static_cast<double>(value)); }),
       {"plain", plain::for_each_kernels(
                     n, PLAIN_LAMBDA(int i) { to[i] = value; })}},
      check_array(out, Constant<value>{}));
}

Case fill_with_random(int n) {
  const auto out = allocate<Vector<double>>("out", n);
  const Kokkos::Random_XorShift64_Pool<> pool(1);
  const double* const values = out.data();
  const auto in_range = PLAIN_LAMBDA(int i) { return values[i] >= 0 && values[i] < 1 ? 1 : 0; };
  const Check uniform = check_moments(out, {.mean = 0.5, .mean_square = 1.0 / 3, .deviation = 0.3});
  const auto passes = [=] { return plain::sum<int>(n, in_range) == n && uniform.passes(); };
  return transfer_case("fill-random", {n}, 1,
                       {variant("kokkos", [=] { Kokkos::fill_random(out, pool, 1.0); })},
                       {.poison = uniform.poison, .passes = passes});
}

struct TransposedNoise {
  int side;

  PLAIN_FUNCTION int operator()(int at) const { return Noise{}(at % side * side + at / side); }
};

Case transpose(int side) {
  const auto in = allocate<Kokkos::View<double**, Kokkos::LayoutLeft>>("in", side, side);
  const auto out = allocate<Kokkos::View<double**, Kokkos::LayoutRight>>("out", side, side);
  fill(in, Noise{});
  return transfer_case("transpose", {side, side}, 2,
                       {variant("kokkos", [=] { Kokkos::deep_copy(out, in); })},
                       check_array(out, TransposedNoise{side}));
}

struct StridedNoise {
  int stride;

  PLAIN_FUNCTION int operator()(int at) const { return Noise{}(at * stride); }
};

// The face of a cube whose elements lie farthest apart, packed as for a halo exchange.
Case pack_face(int side) {
  const auto cube =
      allocate<Kokkos::View<double***, Kokkos::LayoutRight>>("cube", side, side, side);
  const auto out = allocate<Kokkos::View<double**, Kokkos::LayoutRight>>("out", side, side);
  fill(cube, Noise{});
  const auto face = Kokkos::subview(cube, Kokkos::ALL, Kokkos::ALL, 0);
  return transfer_case("pack-face", {side, side}, 2,
                       {variant("kokkos", [=] { Kokkos::deep_copy(out, face); })},
                       check_array(out, StridedNoise{side}));
}

constexpr int slab_depth = 3;

struct SlabNoise {
  int side;

  PLAIN_FUNCTION int operator()(int at) const {
    return Noise{}(at / (slab_depth * side) * side * side + at % (slab_depth * side));
  }
};

// A halo of several layers across the middle axis, whose rows are contiguous in either layout.
Case pack_slab(int side) {
  const auto cube = allocate<Kokkos::View<double***>>("cube", side, side, side);
  const auto out = allocate<Kokkos::View<double***>>("out", side, slab_depth, side);
  fill(cube, Noise{});
  const auto slab = Kokkos::subview(cube, Kokkos::ALL, std::pair(0, slab_depth), Kokkos::ALL);
  return transfer_case("pack-slab", {side, slab_depth, side}, 2,
                       {variant("kokkos", [=] { Kokkos::deep_copy(out, slab); })},
                       check_array(out, SlabNoise{side}));
}

void for_each_contiguous_case(int n, const CaseVisitor& visit) {
  const auto device = array_of<double>("device", n, Poison{});
  for_each_direction("mirror", device, Kokkos::create_mirror(device), visit);
  for_each_direction("pinned", device, Pinned("pinned", n), visit);
  fill(device, Noise{});
  visit(new_mirror(device));
  visit(within_device(device));
}

void for_each_case(std::uint64_t array_bytes, const CaseVisitor& visit) {
  const int n = static_cast<int>(array_bytes / sizeof(double));
  for_each_contiguous_case(n, visit);
  visit(fill_with_value(n));
  visit(fill_with_random(n));
  visit(transpose(grid_side(n, 2)));
  visit(pack_face(grid_side(n, 3)));
  visit(pack_slab(grid_side(n, 3)));
}

}  // namespace

Suite transfer() {
  return {.name = "transfer", .arrays = 2, .results = 17, .for_each_case = for_each_case};
}

}  // namespace bench
