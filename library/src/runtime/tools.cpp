// Passes each event on to the tool's callback for it.
#include <kokkos/runtime/tools.hpp>

#include <cstdio>

#include "runtime/tools_session.hpp"

namespace Kokkos::Tools {

using detail::Label;
using detail::tool::call;
using detail::tool::callbacks;

namespace {

// Tools time a kernel on the host, from one callback to the other. So earlier work must be over at
// the first, and the kernel itself at the second.
template <class Callback, class... Arguments>
void call_when_idle(Callback callback, const Arguments&... arguments) {
  if (!callback) return;
  detail::tool::fence_if_required();
  callback(arguments...);
}

}  // namespace

void pushRegion(const std::string& name) { call_when_idle(callbacks.push_region, name.c_str()); }
void popRegion() { call_when_idle(callbacks.pop_region); }

void createProfileSection(const std::string& name, std::uint32_t* id) {
  call(callbacks.create_profile_section, name.c_str(), id);
}
void startSection(std::uint32_t id) { call_when_idle(callbacks.start_profile_section, id); }
void stopSection(std::uint32_t id) { call_when_idle(callbacks.stop_profile_section, id); }
void destroyProfileSection(std::uint32_t id) { call(callbacks.destroy_profile_section, id); }

void markEvent(const std::string& name) { call(callbacks.profile_event, name.c_str()); }

void declareMetadata(const std::string& key, const std::string& value) {
  call(callbacks.declare_metadata, key.c_str(), value.c_str());
}

void beginParallelFor(Label name, std::uint32_t device, std::uint64_t* id) {
  call_when_idle(callbacks.begin_parallel_for, name.c_str(), device, id);
}
void endParallelFor(std::uint64_t id) { call_when_idle(callbacks.end_parallel_for, id); }

void beginParallelReduce(Label name, std::uint32_t device, std::uint64_t* id) {
  call_when_idle(callbacks.begin_parallel_reduce, name.c_str(), device, id);
}
void endParallelReduce(std::uint64_t id) { call_when_idle(callbacks.end_parallel_reduce, id); }

void beginParallelScan(Label name, std::uint32_t device, std::uint64_t* id) {
  call_when_idle(callbacks.begin_parallel_scan, name.c_str(), device, id);
}
void endParallelScan(std::uint64_t id) { call_when_idle(callbacks.end_parallel_scan, id); }

void beginFence(Label name, std::uint32_t device, std::uint64_t* id) {
  call(callbacks.begin_fence, name.c_str(), device, id);
}
void endFence(std::uint64_t id) { call(callbacks.end_fence, id); }

SpaceHandle make_space_handle(const char* name) {
  SpaceHandle handle{};
  std::snprintf(handle.name, sizeof handle.name, "%s", name);
  return handle;
}

void allocateData(SpaceHandle space, Label label, const void* address, std::uint64_t bytes) {
  call(callbacks.allocate_data, space, label.c_str(), address, bytes);
}

void deallocateData(SpaceHandle space, Label label, const void* address, std::uint64_t bytes) {
  call(callbacks.deallocate_data, space, label.c_str(), address, bytes);
}

void beginDeepCopy(SpaceHandle to_space, Label to_label, const void* to, SpaceHandle from_space,
                   Label from_label, const void* from, std::uint64_t bytes) {
  call(callbacks.begin_deep_copy, to_space, to_label.c_str(), to, from_space, from_label.c_str(),
       from, bytes);
}
void endDeepCopy() { call(callbacks.end_deep_copy); }

void syncDualView(Label label, const void* address, bool to_device) {
  call(callbacks.sync_dual_view, label.c_str(), address, to_device);
}

void modifyDualView(Label label, const void* address, bool on_device) {
  call(callbacks.modify_dual_view, label.c_str(), address, on_device);
}

}  // namespace Kokkos::Tools
