// The atomic operations of vendor_sycl.hpp, over sycl::atomic_ref.
#pragma once

namespace Kokkos::detail::vendor {

// Relaxed atomics among the threads of one GPU. Loads and stores take words of any size, the rest
// words of 4 or 8 bytes; fetch_add also takes float and double.
template <sycl::memory_scope Scope = sycl::memory_scope::device, class W>
sycl::atomic_ref<W, sycl::memory_order::relaxed, Scope> atomic(const W* at) {
  return sycl::atomic_ref<W, sycl::memory_order::relaxed, Scope>(*const_cast<W*>(at));
}

// SYCL has no atomics under 4 bytes, so a narrower word is reached through the one that holds it.
struct NarrowWord {
  explicit NarrowWord(const void* at)
      : shift(static_cast<unsigned>(reinterpret_cast<std::uintptr_t>(at) % 4 * 8)),
        holder(reinterpret_cast<const unsigned*>(static_cast<const char*>(at) - shift / 8)) {}

  unsigned shift;
  const unsigned* holder;
};

template <class W>
W load(const W* at) {
  if constexpr (sizeof(W) >= 4) {
    return vendor::atomic(at).load();
  } else {
    const NarrowWord word(at);
    return static_cast<W>(vendor::atomic(word.holder).load() >> word.shift);
  }
}

template <class W>
void store(W* at, W value) {
  if constexpr (sizeof(W) >= 4) {
    vendor::atomic(at).store(value);
  } else {
    const NarrowWord word(at);
    const auto holder = vendor::atomic(word.holder);
    const unsigned others = ~(unsigned{static_cast<W>(~0U)} << word.shift);
    unsigned seen = holder.load();
    while (!holder.compare_exchange_strong(seen, (seen & others) | unsigned{value} << word.shift)) {
    }
  }
}

template <class W>
W compare_exchange(W* at, W expected, W desired) {
  vendor::atomic(at).compare_exchange_strong(expected, desired);
  return expected;
}

// A load that is atomic only among the threads of a block, so that their cache can serve it. It may
// miss what other blocks have written since the caller's last fence.
template <class W>
W load_nearby(const W* at) {
  return vendor::atomic<sycl::memory_scope::work_group>(at).load();
}

#define KOKKOSCTL_ATOMIC(NAME)             \
  template <class W>                       \
  W NAME(W* at, W value) {                 \
    return vendor::atomic(at).NAME(value); \
  }
KOKKOSCTL_ATOMIC(exchange)
KOKKOSCTL_ATOMIC(fetch_add)
KOKKOSCTL_ATOMIC(fetch_and)
KOKKOSCTL_ATOMIC(fetch_or)
KOKKOSCTL_ATOMIC(fetch_xor)
KOKKOSCTL_ATOMIC(fetch_min)
KOKKOSCTL_ATOMIC(fetch_max)
#undef KOKKOSCTL_ATOMIC

}  // namespace Kokkos::detail::vendor
