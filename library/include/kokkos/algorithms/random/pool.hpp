// A pool of generators that has no locks. Starting a stream is cheap, so get_state() starts a new
// one each time and no thread ever waits for another's.
#pragma once

#include <kokkos/algorithms/random/generator.hpp>
#include <kokkos/base/atomics.hpp>
#include <kokkos/view/view.hpp>

#include <cstdint>

namespace Kokkos::detail {

// A small number for the calling thread, which is seldom the same for two that run at once. Among
// those that `own` theirs it never is.
struct ThreadNumber {
  unsigned value;
  bool own;
};
ThreadNumber host_thread_number();

KOKKOS_INLINE_FUNCTION ThreadNumber thread_number() {
  KOKKOS_IF_ON_HOST((return host_thread_number();))
  KOKKOS_IF_ON_DEVICE((return {vendor::thread_in_grid(), false};))
}

struct SharedTickets {
  KOKKOS_FUNCTION std::uint64_t take(bool /*is_owner*/) {
    return Kokkos::atomic_fetch_add(&count, std::uint64_t{1});
  }

  std::uint64_t count;
};

// An atomic step makes a host finish one iteration before it starts the next, which takes three
// times as long. So a thread that owns its number has tickets of its own. It also has two cache
// lines, as processors fetch them in pairs.
struct alignas(2 * memory_alignment) HostTickets {
  KOKKOS_FUNCTION std::uint64_t take(bool is_owner) {
    return is_owner ? of_owner++ : of_others.take(false) | std::uint64_t{1} << 63;
  }

  std::uint64_t of_owner;
  SharedTickets of_others;
};

// Each way of using a pool has seeds of its own, so that none repeats another's numbers.
enum class SeedUse : unsigned char { ticket, step, fill };

KOKKOS_INLINE_FUNCTION std::uint64_t seed_for(SeedUse use, std::uint64_t seed, std::uint64_t n) {
  return split_mix(split_mix(seed, 1 + static_cast<unsigned>(use)), n);
}

// At least 1. Aborts if the count is beyond 32 bits, as a negative one is.
unsigned checked_state_count(std::uint64_t count);

template <class Generator>
class RandomPool {
 public:
  using generator_type = Generator;
  using device_type = typename Generator::device_type::device_type;
  using execution_space = typename device_type::execution_space;

  RandomPool() = default;

  // `num_states` bounds the index of get_state(index), and `seed_offset` is added to every index.
  RandomPool(std::uint64_t seed) : RandomPool(seed, execution_space().concurrency()) {}
  RandomPool(std::uint64_t seed, std::uint64_t num_states) : RandomPool(seed, 0, num_states) {}
  RandomPool(std::uint64_t seed, std::uint64_t seed_offset, std::uint64_t num_states)
      : RandomPool(execution_space(), seed, seed_offset, num_states) {
    execution_space().fence("Kokkos::Random_Pool: construction");
  }

  RandomPool(const execution_space& space, std::uint64_t seed)
      : RandomPool(space, seed, execution_space().concurrency()) {}
  RandomPool(const execution_space& space, std::uint64_t seed, std::uint64_t num_states)
      : RandomPool(space, seed, 0, num_states) {}
  RandomPool(const execution_space& space, std::uint64_t seed, std::uint64_t seed_offset,
             std::uint64_t num_states)
      : seed_(seed),
        first_stream_(seed_offset),
        first_ticket_seed_(ticket_seed(joined_halves(high_half(seed_offset), 0))),
        size_(checked_state_count(num_states)),
        states_(Kokkos::view_alloc(space, "Kokkos::Random_Pool::states"), size_),
        tickets_(Kokkos::view_alloc(space, "Kokkos::Random_Pool::tickets"), size_),
        fills_(view_alloc(WithoutInitializing, "Kokkos::Random_Pool::fills")) {
    *fills_.data() = 0;
  }

  void init(std::uint64_t seed, std::uint64_t num_states) { *this = RandomPool(seed, num_states); }

  // A stream that no other call gets. Its number is a ticket from a counter, of which there are
  // several so that threads seldom compete for one.
  KOKKOS_FUNCTION Generator get_state() const {
    require_seed();
    const ThreadNumber thread = thread_number();
    const unsigned slot = thread.value < size_ ? thread.value : thread.value % size_;
    const std::uint64_t ticket = tickets_(slot).take(thread.own && slot == thread.value);
    // The index and the ticket have 128 bits together. The stream takes their low halves, and the
    // seed their high ones, which seldom change.
    const std::uint64_t index = first_stream_ + slot;
    const std::uint64_t high = joined_halves(high_half(index), high_half(ticket));
    const bool is_first = high == joined_halves(high_half(first_stream_), 0);
    return Generator(is_first ? first_ticket_seed_ : ticket_seed(high),
                     joined_halves(low_half(index), low_half(ticket)));
  }

  // Stream `index`, from where free_state last left it.
  KOKKOS_FUNCTION Generator get_state(std::uint64_t index) const {
    if (index >= size_)
      Kokkos::abort("get_state(index) needs a random-number pool with more states than index.");
    Generator generator(seed_, first_stream_ + index);
    if (states_(index).used) generator.engine_ = states_(index).engine;
    generator.home_ = index;
    return generator;
  }

  // A stream that depends on the seed and these two numbers alone. Any index will do.
  KOKKOS_FUNCTION Generator get_state(std::uint64_t index, std::uint64_t step) const {
    require_seed();
    return Generator(seed_for(SeedUse::step, seed_, step), first_stream_ + index);
  }

  // Stores where a generator from get_state(index) has got to. Any other needs no freeing.
  KOKKOS_FUNCTION void free_state(const Generator& generator) const {
    if (generator.home_ < size_) states_(generator.home_) = {generator.engine_, true};
  }

  // The seed of the next fill_random. It differs for each call, on this pool or on a copy of it.
  std::uint64_t impl_next_fill_seed() const {
    require_seed();
    const std::uint64_t fill = atomic_fetch_add(fills_.data(), std::uint64_t{1});
    return split_mix(seed_for(SeedUse::fill, seed_, fill), first_stream_);
  }

 private:
  // On a GPU, packed entries coalesce.
  static constexpr std::size_t spacing =
      execution_space::backend.device_code ? alignof(std::uint64_t) : alignof(HostTickets);

  // Both start as zeroes, so making a pool runs no kernel.
  struct alignas(spacing) State {
    typename Generator::engine_type engine;
    bool used;
  };
  using Tickets =
      std::conditional_t<execution_space::backend.device_code, SharedTickets, HostTickets>;

  KOKKOS_FUNCTION Seed ticket_seed(std::uint64_t high) const {
    return Seed(seed_for(SeedUse::ticket, seed_, high));
  }

  KOKKOS_FUNCTION void require_seed() const {
    if (size_ == 0) Kokkos::abort("A random-number pool was used before it was given a seed.");
  }

  std::uint64_t seed_ = 0;
  std::uint64_t first_stream_ = 0;
  Seed first_ticket_seed_;
  unsigned size_ = 0;
  View<State*, device_type> states_;
  View<Tickets*, device_type> tickets_;
  View<std::uint64_t, HostSpace> fills_;
};

}  // namespace Kokkos::detail
