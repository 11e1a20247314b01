// Counts a kernel's bytes and measures its strides, for the advice of `kokkosctl profile`.
#pragma once

#include "tracer/region.hpp"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace Kokkos::detail::tracer {

struct KernelFacts;

// It is on in a kernel's first launch, and in any that is over twice as large as those before.
class Survey {
 public:
  Survey(const std::string& kernel, const KernelFacts& facts);

  bool is_on() const { return is_on_; }

  // The next iteration would run that many threads further on, on a GPU. Both return whether they
  // want more.
  bool step_on(std::uint64_t threads);
  bool sample(const Region& region, const Access& access);

  // In a team, only the loop that a GPU spreads over neighbouring threads has steps.
  void sample_here(bool in_such_a_loop);

  void finish(const std::vector<Region*>& visited) const;

 private:
  // One load or store in the kernel's code.
  struct Site {
    const Region* region;
    Access last;  // its first access in `step`
    std::uint64_t step;
    std::uint64_t bytes = 0;
    std::map<std::ptrdiff_t, int> strides{};  // how often each came up
    checked::Stack stack{};

    std::optional<std::ptrdiff_t> usual_stride() const;
  };

  const Site* worst_site() const;

  std::string kernel_;
  const char* kind_;
  std::int64_t points_;
  bool is_on_ = false;
  bool wants_samples_ = false;
  bool is_in_loop_;
  std::uint64_t step_ = 0;
  std::uint64_t samples_ = 0;
  std::uint64_t accesses_ = 0;
  std::map<const void*, Site> sites_;
};

}  // namespace Kokkos::detail::tracer
