// Allocates and frees the chunks of a DynamicView, and keeps a GPU's copy of their table current.
#include <kokkos/containers/chunk_table.hpp>
#include <kokkos/runtime/space_traits.hpp>
#include <kokkos/runtime/tracing.hpp>

#include "runtime/allocation_record.hpp"
#include "runtime/bytes.hpp"
#include "runtime/gpu_runtime.hpp"
#include "runtime/host_memory.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <string>
#include <vector>

namespace Kokkos::detail {
namespace {

using Entry = ChunkTable::Entry;

class ChunkStore final : public Record {
 public:
  ChunkStore(const ArrayRequest& request, std::size_t chunk_size, std::size_t chunks)
      : label(request.label), on_host(1 + chunks), request_(request), chunk_size_(chunk_size) {
    if constexpr (tracer::enabled)
      tracer::share_with_kernels(on_host.data(), on_host.size() * sizeof(Entry));
    if (!has_gpu || request.memory == Memory::host) return;
    const std::string name = label + " chunks";
    on_gpu = static_cast<Entry*>(allocate_array(
        {name.c_str(), request.memory, sizeof(Entry), alignof(Entry), false, request.order},
        {1, {on_host.size()}, {1}}, gpu_table_));
    publish(request.order, 0, 1);
  }
  ~ChunkStore() override {
    if constexpr (tracer::enabled) tracer::share_with_kernels(on_host.data(), 0);
  }

  std::size_t size() const { return on_host[0].size; }
  bool zeroed() const { return request_.zeroed; }
  std::size_t limit() const { return (on_host.size() - 1) * chunk_size_; }

  void resize(Order order, std::size_t elements) {
    const std::size_t old = size();
    if (elements > room()) grow(order, elements);
    if (elements < old) shrink(elements);
    on_host[0].size = elements;
    publish(order, 0, 1);
    if (request_.zeroed) zero_from(order, old);
  }

  ChunkTable::Run run_from(std::size_t index) const {
    if (index >= size()) return {nullptr, 0};
    const Block& block = *std::partition_point(blocks_.begin(), blocks_.end(),
                                               [&](const Block& b) { return b.end <= index; });
    return {block.data + (index - block.begin) * request_.element_bytes,
            std::min(block.end, size()) - index};
  }

  const std::string label;
  std::vector<Entry> on_host;
  Entry* on_gpu = nullptr;

 private:
  // Holds the elements from `begin` up to `end`, which are whole chunks.
  struct Block {
    Tracker owner;
    char* data;
    std::size_t begin, end;
  };

  std::size_t room() const { return blocks_.empty() ? 0 : blocks_.back().end; }

  // A block can only be freed whole. Each is a small share of those before it, which bounds what a
  // shrink leaves unused, and yet the blocks are few enough to copy one at a time.
  std::size_t largest_block_at(std::size_t begin) const {
    constexpr std::size_t small_bytes = std::size_t{1} << 20;
    constexpr std::size_t share = 8;
    return std::max({small_bytes / request_.element_bytes, begin / share, std::size_t{1}});
  }

  // If memory runs out, nothing has changed.
  void grow(Order order, std::size_t elements) {
    std::vector<Block> added;
    for (std::size_t begin = room(); begin < elements; begin = added.back().end) {
      const std::size_t wanted = std::min(elements - begin, largest_block_at(begin));
      const std::size_t count = (wanted + chunk_size_ - 1) / chunk_size_ * chunk_size_;
      Block& block = added.emplace_back(Block{{}, nullptr, begin, begin + count});
      block.data =
          static_cast<char*>(allocate_array({label.c_str(), request_.memory, request_.element_bytes,
                                             request_.element_alignment, false, order},
                                            {1, {count}, {1}}, block.owner));
    }
    const std::size_t first_chunk = room() / chunk_size_;
    blocks_.insert(blocks_.end(), added.begin(), added.end());
    for (const Block& block : added)
      for (std::size_t at = block.begin; at < block.end; at += chunk_size_)
        on_host[1 + at / chunk_size_].chunk =
            block.data + (at - block.begin) * request_.element_bytes;
    publish(order, 1 + first_chunk, room() / chunk_size_ - first_chunk);
  }

  // A program shrinks a large array to get the memory back, so the cache must not keep it.
  void shrink(std::size_t elements) {
    constexpr std::size_t large_bytes = std::size_t{16} << 20;
    const std::size_t before = room();
    while (!blocks_.empty() && blocks_.back().begin >= elements) blocks_.pop_back();
    if (request_.memory == Memory::host &&
        (before - room()) * request_.element_bytes >= large_bytes)
      empty_host_cache();
  }

  void zero_from(Order order, std::size_t index) const {
    const Placement place(order, request_.memory, request_.memory);
    while (index < size()) {
      const ChunkTable::Run run = run_from(index);
      set_bytes(place.instance(), run.first, 0, run.count * request_.element_bytes);
      index += run.count;
    }
    place.finish();
  }

  void publish(Order order, std::size_t first, std::size_t entries) const {
    if (!on_gpu) return;
    const Placement place(order, request_.memory, Memory::host);
    copy_bytes(place.instance(), on_gpu + first, &on_host[first], entries * sizeof(Entry));
    place.finish();
  }

  const ArrayRequest request_;  // its label and order are of no later use
  const std::size_t chunk_size_;
  std::vector<Block> blocks_;
  Tracker gpu_table_;
};

ChunkStore* store_of(const Tracker& owner) { return static_cast<ChunkStore*>(owner.record()); }

}  // namespace

ChunkTable::ChunkTable(const ArrayRequest& request, std::size_t least_chunk,
                       std::size_t most_elements) {
  if (std::max(least_chunk, most_elements) > PTRDIFF_MAX / 2)
    abort_with("Kokkos::DynamicView \"%s\": a chunk size of %td or a limit of %td is not possible.",
               request.label, static_cast<std::ptrdiff_t>(least_chunk),
               static_cast<std::ptrdiff_t>(most_elements));
  shift_ = static_cast<unsigned>(std::countr_zero(std::bit_ceil(least_chunk)));
  auto* const store =
      new ChunkStore(request, chunk_size(), (most_elements + chunk_size() - 1) / chunk_size());
  owner_ = Tracker(store);
  on_host_ = store->on_host.data();
  on_gpu_ = store->on_gpu;
}

void ChunkTable::resize(Order order, std::size_t elements) const {
  if (elements > most_elements())
    abort_with("Kokkos::DynamicView \"%s\": cannot have %td elements, as its limit is %zu.",
               label(), static_cast<std::ptrdiff_t>(elements), most_elements());
  if (elements == size()) return;
  if (order.blocking) Kokkos::fence("Kokkos::DynamicView::resize_serial");
  store_of(owner_)->resize(order, elements);
}

ChunkTable::Run ChunkTable::run_from(std::size_t index) const {
  return on_host_ ? store_of(owner_)->run_from(index) : Run{nullptr, 0};
}

bool ChunkTable::initialises() const { return on_host_ && store_of(owner_)->zeroed(); }

const char* ChunkTable::label() const { return on_host_ ? store_of(owner_)->label.c_str() : ""; }

std::size_t ChunkTable::most_elements() const { return on_host_ ? store_of(owner_)->limit() : 0; }

void ChunkTable::report_out_of_bounds(std::size_t index) const {
  abort_with("Kokkos::DynamicView: index %td is out of bounds for \"%s\", whose size is %zu.",
             static_cast<std::ptrdiff_t>(index), label(), size());
}

}  // namespace Kokkos::detail
