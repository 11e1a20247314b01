#pragma once
namespace Kokkos::detail::gpu {
struct Engine;
}
