// Puts the library's own kernels, fences, allocations and copies in the terms that tools know.
#include <kokkos/runtime/allocation.hpp>
#include <kokkos/runtime/hooks.hpp>
#include <kokkos/runtime/space_traits.hpp>
#include <kokkos/runtime/tools.hpp>

#include "runtime/tool_link.hpp"

#include <string>
#include <string_view>

namespace Kokkos::detail {

std::uint32_t tool_device_id(InstanceRef where) {
  return tool_device_id(tool_type_of(where.backend), device_of(where), id_of(where));
}

namespace hooks {
namespace {

thread_local int muted_scopes = 0;

Tools::SpaceHandle space_of(const Block& block) {
  return Tools::make_space_handle(name_of(block.memory));
}

bool lies_on_gpu(const Block& block) {
  return block.memory == Memory::device || block.memory == Memory::managed;
}

}  // namespace

Muted::Muted() { ++muted_scopes; }
Muted::~Muted() { --muted_scopes; }
bool Muted::here() { return muted_scopes > 0; }

// GCC's signature ends "[with Functor = F; Tag = T]", and Clang's "[Functor = F, Tag = T]".
std::string kernel_name(const char* signature) {
  const std::string_view text = signature;
  constexpr std::string_view functor_key = "Functor = ";
  constexpr std::string_view tag_key = " Tag = ";
  const std::size_t functor_at = text.find(functor_key);
  const std::size_t tag_at = text.rfind(tag_key);
  if (functor_at == std::string_view::npos || tag_at == std::string_view::npos) return signature;
  std::string_view functor = text.substr(0, tag_at).substr(functor_at + functor_key.size());
  std::string_view tag = text.substr(tag_at + tag_key.size());
  functor.remove_suffix(1);
  tag.remove_suffix(1);
  return tag == "void" ? std::string(functor) : std::string(functor).append("/").append(tag);
}

std::uint64_t begin(Event event, const char* label, const char* unlabelled, InstanceRef where) {
  return begin(event, label, unlabelled, where, {});
}

std::uint64_t begin(Event event, const char* label, const char* unlabelled, InstanceRef where,
                    const extension::Details& details) {
  if (Muted::here()) return 0;
  const tool::Described described(where, details);
  const std::string from_type = *label == '\0' && unlabelled ? kernel_name(unlabelled) : "";
  const char* name = from_type.empty() ? label : from_type.c_str();
  const std::uint32_t device = event == Event::global_fence
                                   ? tool_device_id(tool_type_of(where.backend), 0, 0)
                                   : tool_device_id(where);
  std::uint64_t id = 0;
  switch (event) {
    case Event::parallel_for: Tools::beginParallelFor(name, device, &id); break;
    case Event::parallel_reduce: Tools::beginParallelReduce(name, device, &id); break;
    case Event::parallel_scan: Tools::beginParallelScan(name, device, &id); break;
    case Event::fence:
    case Event::global_fence: Tools::beginFence(name, device, &id); break;
  }
  return id;
}

void end(Event event, std::uint64_t id) {
  if (Muted::here()) return;
  switch (event) {
    case Event::parallel_for: return Tools::endParallelFor(id);
    case Event::parallel_reduce: return Tools::endParallelReduce(id);
    case Event::parallel_scan: return Tools::endParallelScan(id);
    case Event::fence:
    case Event::global_fence: return Tools::endFence(id);
  }
}

bool LibraryCall::begin(Label label, InstanceRef where) {
  if (!tool::linked || Muted::here()) return false;
  const tool::Described described(where, {});
  tool::linked->begin_call(label.c_str());
  return true;
}

void LibraryCall::end() {
  if (tool::linked) tool::linked->end_call();
}

void allocating() {
  if (tool::linked) tool::linked->begin_allocation();
}

void allocated(const Block& block, std::size_t bytes) {
  Tools::allocateData(space_of(block), block.label, block.address, bytes);
}

void freed(const Block& block, std::size_t bytes) {
  Tools::deallocateData(space_of(block), block.label, block.address, bytes);
}

void released() {
  if (tool::linked) tool::linked->end_release();
}

// Where there is a device, a mirror that shares memory does so on every machine of that kind.
void shared_mirror(const Record* source) {
  if (tool::linked && source && !DefaultExecutionSpace::backend.has_own_memory())
    tool::linked->shared_mirror(label_of(source));
}

// Checked may have closed its memory to the host, so the tool reads nothing there.
void begin_copy(InstanceRef where, bool blocking, const Block& to, const Block& from,
                std::size_t bytes) {
  using extension::Completion;
  const tool::Described described(
      where, {.completion = blocking ? Completion::finished : Completion::queued_for_host,
              .comparable = to.dense && from.dense && !observer::enabled,
              .to_on_gpu = lies_on_gpu(to),
              .from_on_gpu = lies_on_gpu(from)});
  Tools::beginDeepCopy(space_of(to), to.label, to.address, space_of(from), from.label, from.address,
                       bytes);
}

void end_copy() { Tools::endDeepCopy(); }

}  // namespace hooks
}  // namespace Kokkos::detail
