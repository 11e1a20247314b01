// What CMake would write for a build with HIP and Serial.
#pragma once

namespace Kokkos {

class HostSpace;
class Serial;
class HIP;
class HIPSpace;
class HIPManagedSpace;
class HIPHostPinnedSpace;

using DefaultExecutionSpace = HIP;
using DefaultHostExecutionSpace = Serial;
using SharedSpace = HIPManagedSpace;
using SharedHostPinnedSpace = HIPHostPinnedSpace;

namespace detail {

template <class...>
struct TypeList;
using EnabledSpaces = TypeList<HIP, Serial>;

}  // namespace detail
}  // namespace Kokkos
