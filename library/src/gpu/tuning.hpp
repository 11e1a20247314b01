// The numbers that the GPU engine's speed depends on.
#pragma once

#include <cstddef>
#include <cstdlib>

namespace Kokkos::detail::gpu::tuning {

inline int knob(const char* name, int value) { const char* text = std::getenv(name); return text ? std::atoi(text) : value; }

#define loop_threads knob("T_THREADS", 256)
#define widest_row knob("T_ROW", 256)
#define for_depth knob("T_DEPTH", 4)
#define for_waves knob("T_FWAVES", 4)
#define reduce_depth knob("T_RDEPTH", 8)
#define reduce_waves knob("T_RWAVES", 1)
#define scan_threads knob("T_STHREADS", 256)
#define scan_bytes_per_thread knob("T_SBYTES", 64)
#define team_threads knob("T_TEAM", 128)
inline constexpr int light_registers = 40;
inline constexpr int heavy_registers = 64;

}  // namespace Kokkos::detail::gpu::tuning
