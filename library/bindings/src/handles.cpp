// Gives out and takes back handles. A garbage collector may release one on any thread, and after
// finalisation, so the register lets finalisation free what the handles hold.
#include "handles.hpp"

#include <kokkos/runtime/instance.hpp>
#include <kokkos/runtime/lifecycle.hpp>

#include "spaces.hpp"
#include "status.hpp"
#include "streams.hpp"

#include <memory>
#include <mutex>
#include <unordered_map>
#include <vector>

namespace Kokkos::detail::bindings {
namespace {

struct Entry {
  const char* kind;
  Owner* owner;
};
constexpr char a_view[] = "view";
constexpr char an_instance[] = "instance";

// Never destroyed, as handles are released at exit.
struct Register {
  std::mutex lock;
  std::unordered_map<const void*, Entry> live;
  std::vector<Tracker> abandoned;
};

void empty_all_handles();

Register& handles() {
  static auto* const all = [] {
    Kokkos::push_finalize_hook([] { empty_all_handles(); });
    return new Register;
  }();
  return *all;
}

void empty_all_handles() {
  std::vector<Owner> owners;  // dropped outside the lock, since that may release other handles
  const std::scoped_lock guard(handles().lock);
  for (const auto& [handle, entry] : handles().live) owners.push_back(std::move(*entry.owner));
}

template <class Handle>
Handle* enter(Handle value, const char* kind) {
  auto handle = std::make_unique<Handle>(std::move(value));
  const std::scoped_lock guard(handles().lock);
  handles().live.emplace(handle.get(), Entry{kind, &handle->owner});
  return handle.release();
}

void look_up(const void* handle, const char* kind, bool remove) {
  require_pointer(handle, kind);
  const std::scoped_lock guard(handles().lock);
  const auto found = handles().live.find(handle);
  if (found == handles().live.end() || found->second.kind != kind)
    reject(std::string("This handle is no ") + kind + ", or has been released.");
  if (remove) handles().live.erase(found);
}

template <class Handle>
kokkos_status take_back(Handle* handle, const char* kind) {
  if (!handle) return KOKKOS_SUCCESS;
  return guarded([&] {
    look_up(handle, kind, true);
    delete handle;
  });
}

bool gpu_is_sound() {
  if constexpr (has_gpu) return guarded(drain_gpu) == KOKKOS_SUCCESS;
  return true;
}

}  // namespace

Owner& Owner::operator=(Owner other) noexcept {
  std::swap(tracker_, other.tracker_);
  std::swap(on_gpu_, other.on_gpu_);
  return *this;
}

Owner::~Owner() {
  if (tracker_.use_count() != 1 || (is_initialized() && (!on_gpu_ || gpu_is_sound()))) return;
  const std::scoped_lock guard(handles().lock);
  handles().abandoned.push_back(std::move(tracker_));
}

kokkos_view* publish(kokkos_view view) { return enter(std::move(view), a_view); }

kokkos_instance* publish(kokkos_instance instance) {
  return enter(std::move(instance), an_instance);
}

const kokkos_view& known(const kokkos_view* view) {
  look_up(view, a_view, false);
  return *view;
}

const kokkos_instance& known(const kokkos_instance* instance) {
  look_up(instance, an_instance, false);
  return *instance;
}

Order order_on(const kokkos_instance* on, Memory memory) {
  if (on) return {known(on).ref(), false};
  if constexpr (has_gpu) drain_gpu();
  return {{backend_for(memory)}, true};
}

std::string name_text(const kokkos_view& view) {
  return view.label.empty() ? "the view" : "the view \"" + view.label + '"';
}

extern "C" kokkos_status kokkos_view_release(kokkos_view* view) { return take_back(view, a_view); }

extern "C" kokkos_status kokkos_instance_release(kokkos_instance* instance) {
  return take_back(instance, an_instance);
}

}  // namespace Kokkos::detail::bindings

Kokkos::detail::InstanceRef kokkos_instance::ref() const {
  return Kokkos::detail::instance_in(backend, owner.tracker());
}
