// What a program can tell a profiling tool: regions, sections, events, and kernels, allocations and
// copies of its own. Each call does nothing unless a tool listens for it.
#pragma once

#include <kokkos/runtime/backend.hpp>
#include <kokkos/runtime/hooks.hpp>
#include <kokkos/runtime/tools_callbacks.hpp>
#include <kokkos/runtime/tools_device.hpp>

#include <cstdint>
#include <string>

namespace Kokkos::Tools {

// Whether any tool listens.
inline bool profileLibraryLoaded() { return detail::hooks::active; }

// Regions, sections, events and metadata take a std::string, as bindings take their addresses.

// Regions nest: each pop ends the latest push.
void pushRegion(const std::string& name);
void popRegion();

// The calls behind ProfilingSection.
void createProfileSection(const std::string& name, std::uint32_t* id);
void startSection(std::uint32_t id);
void stopSection(std::uint32_t id);
void destroyProfileSection(std::uint32_t id);

// A moment in the run, and a fact about the whole of it.
void markEvent(const std::string& name);
void declareMetadata(const std::string& key, const std::string& value);

// For work that the program launches without Kokkos. Each begin sets the id that its end takes.
void beginParallelFor(detail::Label name, std::uint32_t device, std::uint64_t* id);
void endParallelFor(std::uint64_t id);
void beginParallelReduce(detail::Label name, std::uint32_t device, std::uint64_t* id);
void endParallelReduce(std::uint64_t id);
void beginParallelScan(detail::Label name, std::uint32_t device, std::uint64_t* id);
void endParallelScan(std::uint64_t id);
void beginFence(detail::Label name, std::uint32_t device, std::uint64_t* id);
void endFence(std::uint64_t id);

SpaceHandle make_space_handle(const char* name);

// For memory that the program manages itself.
void allocateData(SpaceHandle space, detail::Label label, const void* address, std::uint64_t bytes);
void deallocateData(SpaceHandle space, detail::Label label, const void* address,
                    std::uint64_t bytes);
void beginDeepCopy(SpaceHandle to_space, detail::Label to_label, const void* to,
                   SpaceHandle from_space, detail::Label from_label, const void* from,
                   std::uint64_t bytes);
void endDeepCopy();

void syncDualView(detail::Label label, const void* address, bool to_device);
void modifyDualView(detail::Label label, const void* address, bool on_device);

}  // namespace Kokkos::Tools

namespace Kokkos::Profiling {

// Programs name everything above through either namespace.
using namespace Tools;

// A region that lasts as long as this object.
class [[nodiscard]] ScopedRegion {
 public:
  explicit ScopedRegion(const std::string& name) { pushRegion(name); }
  ~ScopedRegion() { popRegion(); }
  ScopedRegion(const ScopedRegion&) = delete;
  ScopedRegion& operator=(const ScopedRegion&) = delete;
};

// Unlike a region, a section can be started many times and can overlap others.
class [[nodiscard]] ProfilingSection {
 public:
  explicit ProfilingSection(const std::string& name) { createProfileSection(name, &id_); }
  ~ProfilingSection() { destroyProfileSection(id_); }
  ProfilingSection(const ProfilingSection&) = delete;
  ProfilingSection& operator=(const ProfilingSection&) = delete;

  void start() { startSection(id_); }
  void stop() { stopSection(id_); }

 private:
  std::uint32_t id_ = 0;
};

}  // namespace Kokkos::Profiling
