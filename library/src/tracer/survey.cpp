// The bytes are read off the cells after the launch. The strides come from its first iterations.
#include "tracer/survey.hpp"

#include "tracer/launch.hpp"
#include "tracer/strands.hpp"

#include <algorithm>
#include <cstdlib>

namespace Kokkos::detail::tracer {
namespace {

constexpr std::uint64_t most_samples = 1 << 12;
constexpr std::uint64_t most_accesses = 1 << 18;

// In steps. No stride is taken across this, as between two loops.
constexpr std::uint64_t far_apart = 1 << 12;

// From here on, each thread of a warp loads a sector of its own.
constexpr std::size_t wasteful_stride = 64;

bool is_touched(const Region& region, Address at) {
  return region.span().holds(at) && region.cells &&
         region.cells[(at - region.begin) / region.granule] >= now.launch;
}

// Whether the kernel also uses the memory next to the address. If it does not, as along the edge
// of a grid, no other order of its loops would do better.
bool has_neighbours(const Region& region, Address at) {
  Address begin = at;
  Address end = at;
  while (end - begin < wasteful_stride && is_touched(region, begin - region.granule))
    begin -= region.granule;
  while (end - begin < wasteful_stride && is_touched(region, end)) end += region.granule;
  return end - begin >= wasteful_stride;
}

}  // namespace

Survey::Survey(const std::string& kernel, const KernelFacts& facts)
    : kernel_(kernel), kind_(facts.kind), points_(facts.points), is_in_loop_(facts.team_size == 0) {
  struct Largest : std::map<std::string, std::int64_t> {};
  if (!facts.code || !checked::is_recorded()) return;
  std::int64_t& largest = lasting<Largest>()[kernel + kind_];
  is_on_ = points_ / 2 > largest || (largest == 0 && points_ > 0);
  if (is_on_) largest = points_;
  wants_samples_ = is_on_ && !facts.gpu_would_flip;
}

bool Survey::step_on(std::uint64_t threads) {
  step_ += threads;
  return wants_samples_;
}

void Survey::sample_here(bool in_such_a_loop) {
  is_in_loop_ = in_such_a_loop;
  step_ += far_apart;
}

bool Survey::sample(const Region& region, const Access& access) {
  if (!wants_samples_) return false;
  if (is_in_loop_ && !region.is_scratch && access.site) {
    const auto [entry, is_new] = sites_.try_emplace(access.site, Site{&region, access, step_});
    Site& site = entry->second;
    if (is_new) site.stack = checked::current_stack(access.site);
    site.bytes += access.bytes;
    if (site.step != step_) {
      const auto steps = static_cast<std::ptrdiff_t>(step_ - site.step);
      if (step_ - site.step < far_apart && site.region == &region)
        ++site.strides[static_cast<std::ptrdiff_t>(access.at - site.last.at) / steps];
      site.region = &region;
      site.last = access;
      site.step = step_;
      ++samples_;
    }
  }
  wants_samples_ = samples_ < most_samples && ++accesses_ < most_accesses;
  return wants_samples_;
}

// The jumps at the ends of rows are few.
std::optional<std::ptrdiff_t> Survey::Site::usual_stride() const {
  int all = 0;
  for (const auto& entry : strides) all += entry.second;
  for (const auto& [stride, count] : strides)
    if (count >= 4 && count * 10 >= all * 9) return stride;
  return {};
}

// Null unless most bytes are strided. A transpose has half, and cannot do better.
const Survey::Site* Survey::worst_site() const {
  const Site* worst = nullptr;
  std::uint64_t strided = 0;
  std::uint64_t others = 0;
  for (const auto& [code, site] : sites_) {
    const std::optional<std::ptrdiff_t> stride = site.usual_stride();
    if (stride == 0) continue;  // all threads share it
    const std::size_t distance = std::abs(stride.value_or(0));
    if (distance >= wasteful_stride && distance > site.region->element_bytes &&
        has_neighbours(*site.region, site.last.at)) {
      strided += site.bytes;
      if (!worst || site.bytes > worst->bytes) worst = &site;
    } else {
      others += site.bytes;
    }
  }
  return strided * 2 > others * 3 ? worst : nullptr;
}

void Survey::finish(const std::vector<Region*>& visited) const {
  if (!is_on_) return;
  std::size_t read = 0;
  std::size_t written = 0;
  bool shared = false;
  for (const Region* region : visited) {
    shared |= is_shared(region->memory);
    if (region->is_scratch || !region->cells) continue;
    for (std::size_t n = 0; n < region->room / region->granule; ++n) {
      const Cell cell = region->cells[n];
      const bool has_reader =
          (cell & with_reader) != 0 && region->readers && region->readers[n] >= now.launch;
      if (cell >= now.launch && modifies(use_of(cell))) written += region->granule;
      if (cell >= now.launch ? use_of(cell) != Use::write : has_reader) read += region->granule;
    }
  }
  checked::Fields fields{{"kind", "survey"},
                         {"kernel", kernel_},
                         {"pattern", kind_},
                         {"points", std::to_string(points_)},
                         {"read_bytes", std::to_string(read)},
                         {"written_bytes", std::to_string(written)},
                         {"shared", shared ? "1" : "0"}};
  const Site* const worst = worst_site();
  if (!worst) return checked::write_record(fields, {});
  fields.emplace_back("view", worst->region->label);
  fields.emplace_back("stride_bytes", std::to_string(std::abs(worst->usual_stride().value_or(0))));
  checked::write_record(fields, {{role_of(worst->last.use), worst->stack}});
}

}  // namespace Kokkos::detail::tracer
