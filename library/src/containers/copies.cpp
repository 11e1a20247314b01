// Numbers host threads, hands each a copy of a ScatterView's array, and joins the copies.
#include <kokkos/base/error.hpp>
#include <kokkos/containers/copies.hpp>
#include <kokkos/runtime/hooks.hpp>
#include <kokkos/runtime/space_traits.hpp>

#include "runtime/host_instance.hpp"
#include "runtime/record.hpp"

#include <algorithm>
#include <cstdlib>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

namespace Kokkos::detail {

namespace {

struct HolderNumbers {
  std::mutex lock;
  std::vector<unsigned> returned;
  unsigned issued = 0;
};
// Never destroyed: threads may end after main does.
HolderNumbers& holder_numbers() {
  static auto* const instance = new HolderNumbers;
  return *instance;
}

// Gives a system thread's number back when it ends, so that numbers stay as few as living threads.
struct NumberReturn {
  NumberReturn() = default;
  ~NumberReturn() {
    const std::scoped_lock guard(holder_numbers().lock);
    holder_numbers().returned.push_back(system_thread.copy_holder);
  }
  NumberReturn(const NumberReturn&) = delete;
  NumberReturn& operator=(const NumberReturn&) = delete;
};

// A task's HostThread keeps its number, and passes to a later task.
unsigned own_holder_number() {
  HostThread& me = this_host_thread();
  if (me.copy_holder != 0) return me.copy_holder;
  if (&me == &system_thread) thread_local const NumberReturn at_end;
  HolderNumbers& numbers = holder_numbers();
  const std::scoped_lock guard(numbers.lock);
  if (numbers.returned.empty()) numbers.returned.push_back(++numbers.issued);
  me.copy_holder = numbers.returned.back();
  numbers.returned.pop_back();
  return me.copy_holder;
}

int place_in_team() { return DefaultHostExecutionSpace::impl_worker_number(); }

class CopyStore final : public Record {
 public:
  CopyStore(std::string label, void* first, std::size_t count, const CopyOperations& operations)
      : label_(std::move(label)), first_(first), count_(count), operations_(operations) {}

  ~CopyStore() override {
    for (const Copy& copy : copies_) std::free(copy.elements);
  }

  void* claim(unsigned holder) {
    const int place = place_in_team();
    std::unique_lock guard(lock_);
    if (first_holder_ == 0 && place == 0) first_holder_ = holder;
    if (first_holder_ == holder) return remember(holder, first_);
    if (const auto mine = held_by(holder); mine != copies_.end()) return mine->elements;

    auto spare = held_by(0, place);
    if (spare == copies_.end()) spare = held_by(0);
    if (spare == copies_.end()) spare = copies_.insert(spare, {allocate(), 0, 0});
    spare->holder = holder;
    spare->place = place;
    void* const elements = remember(holder, spare->elements);
    guard.unlock();
    operations_.start(elements, count_);
    return elements;
  }

  // Block by block, so that the first copy stays in cache while the others stream past.
  void gather(InstanceRef where) {
    const std::vector<Copy> used = take_back();
    if (used.empty()) return;
    constexpr std::size_t block_bytes = std::size_t{16} << 10;
    const std::size_t bytes = operations_.element_bytes;
    const std::size_t block = std::max<std::size_t>(block_bytes / bytes, 1);
    const std::size_t blocks = (count_ + block - 1) / block;
    const char* const name = "Kokkos::ScatterView::gather";
    const hooks::Scope timed(hooks::Event::parallel_for, name, nullptr, where);
    WorkerLease(where, name).run(blocks, [&](int worker, int workers) {
      const Share share = share_of(blocks, worker, workers);
      for (std::size_t at = share.begin * block; at < share.end * block; at += block)
        for (const Copy& copy : used)
          operations_.join(static_cast<char*>(first_) + at * bytes,
                           static_cast<const char*>(copy.elements) + at * bytes,
                           std::min(block, count_ - at));
    });
  }

  struct Copy {
    void* elements;
    unsigned holder;  // 0 for a spare, whose elements mean nothing
    int place;
  };

  // Frees every copy for the next thread that asks. Returns those that were in use, ordered by
  // worker number and not by arrival, so that sums round the same way in every run.
  std::vector<Copy> take_back() {
    const std::scoped_lock guard(lock_);
    std::vector<Copy> used;
    for (Copy& copy : copies_)
      if (std::exchange(copy.holder, 0) != 0) used.push_back(copy);
    std::sort(used.begin(), used.end(), [](Copy a, Copy b) { return a.place < b.place; });
    std::fill(by_thread.begin(), by_thread.end(), nullptr);
    first_holder_ = 0;
    return used;
  }

  // Room for the default instance, several partitions of it and a program's own threads. A thread
  // with a higher number finds its copy under the lock.
  std::vector<void*> by_thread = std::vector<void*>(
      64 + 4 * static_cast<std::size_t>(DefaultHostExecutionSpace().concurrency()));

 private:
  std::vector<Copy>::iterator held_by(unsigned holder, int place = -1) {
    return std::find_if(copies_.begin(), copies_.end(), [&](const Copy& copy) {
      return copy.holder == holder && (place < 0 || copy.place == place);
    });
  }

  void* remember(unsigned holder, void* elements) {
    if (holder < by_thread.size()) by_thread[holder] = elements;
    return elements;
  }

  // In whole pairs of cache lines, which processors fetch together.
  void* allocate() const {
    constexpr std::size_t unit = 2 * memory_alignment;
    const std::size_t bytes = (count_ * operations_.element_bytes / unit + 1) * unit;
    void* const elements = std::aligned_alloc(unit, bytes);
    if (!elements)
      abort_with(
          "Kokkos::ScatterView \"%s\": no memory for a thread's copy of %zu bytes. "
          "ScatterNonDuplicated needs none.",
          label_.c_str(), bytes);
    return elements;
  }

  const std::string label_;
  void* const first_;
  const std::size_t count_;
  const CopyOperations operations_;

  std::mutex lock_;
  unsigned first_holder_ = 0;
  std::vector<Copy> copies_;
};

}  // namespace

ThreadCopies::ThreadCopies(const char* label, void* first, std::size_t count,
                           const CopyOperations& operations) {
  auto* const store = new CopyStore(label, first, count, operations);
  owner_ = Tracker(store);
  by_thread_ = store->by_thread.data();
  threads_ = static_cast<unsigned>(store->by_thread.size());
}

void* ThreadCopies::claim(Record* store) {
  if (!store) return nullptr;
  return static_cast<CopyStore*>(store)->claim(own_holder_number());
}

void ThreadCopies::gather(InstanceRef where) const {
  if (owner_.record()) static_cast<CopyStore*>(owner_.record())->gather(where);
}

void ThreadCopies::discard() const {
  if (owner_.record()) static_cast<CopyStore*>(owner_.record())->take_back();
}

}  // namespace Kokkos::detail
