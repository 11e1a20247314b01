// Finds the indices of an address.
#include "tracer/region.hpp"

#include <array>
#include <functional>

namespace Kokkos::detail::tracer {

std::string Region::index_at(Address address) const {
  if (element_bytes == 0 || !span().holds(address))
    return "byte " + std::to_string(address - begin);

  std::multimap<std::size_t, std::size_t, std::greater<>> slowest_first;  // by stride
  for (std::size_t r = 0; r < shape.rank; ++r)
    if (shape.extent[r] > 1 && shape.stride[r] > 0) slowest_first.emplace(shape.stride[r], r);
  std::array<std::size_t, max_rank> index{};
  std::size_t rest = (address - begin) / element_bytes;
  for (const auto& [stride, r] : slowest_first) {
    index[r] = rest / stride;
    rest %= stride;
  }
  std::string text = "(";
  for (std::size_t r = 0; r < shape.rank; ++r)
    text += (r > 0 ? ", " : "") + std::to_string(index[r]);
  return text + ")";
}

}  // namespace Kokkos::detail::tracer
