// Finds the indices of an address.
#include "tracer/region.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace Kokkos::detail::tracer {

std::string Region::index_at(Address address) const {
  if (element_bytes == 0 || !span().holds(address))
    return "byte " + std::to_string(address - begin);

  std::array<std::size_t, max_rank> slowest_first{}, index{};
  std::iota(slowest_first.begin(), slowest_first.end(), 0);
  std::sort(slowest_first.begin(), slowest_first.begin() + shape.rank,
            [&](std::size_t a, std::size_t b) { return shape.stride[a] > shape.stride[b]; });
  std::size_t rest = (address - begin) / element_bytes;
  for (std::size_t n = 0; n < shape.rank; ++n) {
    const std::size_t r = slowest_first[n];
    if (shape.extent[r] <= 1 || shape.stride[r] == 0) continue;
    index[r] = rest / shape.stride[r];
    rest %= shape.stride[r];
  }
  std::string text = "(";
  for (std::size_t r = 0; r < shape.rank; ++r)
    text += (r > 0 ? ", " : "") + std::to_string(index[r]);
  return text + ")";
}

}  // namespace Kokkos::detail::tracer
