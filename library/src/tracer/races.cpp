// A granule's cell holds the last write, or else one read. Of two reads it keeps the earlier if
// they are concurrent: whatever later races with the second also races with the first.
#include "tracer/races.hpp"

#include "tracer/launch.hpp"
#include "tracer/queues.hpp"
#include "tracer/race_report.hpp"
#include "tracer/strands.hpp"

#include <algorithm>
#include <bit>
#include <vector>

namespace Kokkos::detail::tracer::races {
namespace {

// A hook comes before its store, so what is stored shows only later.
struct Store {
  Race race;
  std::uint64_t value_before;
};

struct Doubts {
  std::vector<Store> stores;  // no race if they leave the value as it was
  std::vector<Race> reads;    // lost updates if the strand goes on to write there
  Address last_swap = 0;
};

Doubts& doubts() { return lasting<Doubts>(); }

std::uint64_t value_of(const Race& race) {
  std::uint64_t value = 0;
  for (std::size_t n = 0; n < race.bytes; ++n)
    value = value << 8 | *pointer_to<unsigned char>(race.at + n);
  return value;
}

void settle_stores() {
  const Muted muted;
  for (const Store& store : doubts().stores)
    if (value_of(store.race) != store.value_before) report(store.race);
  doubts().stores.clear();
}

void suspect(const Race& race) {
  constexpr std::size_t most_reads = 16;
  const Muted muted;
  Doubts& held = doubts();
  const auto read = std::find_if(held.reads.begin(), held.reads.end(),
                                 [&](const Race& other) { return other.at == race.at; });
  self.launch->note_stack(race.site);
  now.has_loose_ends = true;
  if (!modifies(race.use)) {
    if (read == held.reads.end() && held.reads.size() < most_reads) held.reads.push_back(race);
  } else if (read != held.reads.end()) {
    read->use = Use::update;
  } else if (race.use == Use::sum || use_of(race.earlier) == Use::sum) {
    report(race);
  } else {
    held.stores.push_back({race, value_of(race)});
  }
}

// What an earlier access means to the current one.
enum class Bearing : unsigned char { none, queued, ordered, concurrent };

Bearing compare(Region& region, Address at, Cell earlier, Use use, const void* site) {
  if (earlier < region.horizon) return Bearing::none;
  if (earlier < now.launch)
    return queues::check_order(region, {at, region.granule, use, site}, earlier) ? Bearing::queued
                                                                                 : Bearing::none;
  const Relation relation = strands::relation_to(earlier);
  if (relation == Relation::ordered) return Bearing::ordered;
  if (clash(use_of(earlier), use))
    suspect({&region, at, region.granule, earlier, relation, use, site, now.strand});
  return Bearing::concurrent;
}

Cell& reader_of(Region& region, std::size_t granule) {
  if (!region.readers) region.readers.make(region.room / region.granule);
  return region.readers[granule];
}

void record_read(Region& region, Address at, Use use, const void* site) {
  const std::size_t granule = (at - region.begin) >> std::countr_zero(region.granule);
  Cell& cell = region.cells[granule];
  const Bearing bearing = compare(region, at, cell, use, site);
  if (bearing == Bearing::none || !modifies(use_of(cell))) {
    if (bearing != Bearing::concurrent) cell = cell_of(now.strand, site, use);
  } else if (cell < now.own) {
    Cell& reader = reader_of(region, granule);
    if ((cell & with_reader) == 0 || reader < std::max(now.launch, region.horizon) ||
        strands::relation_to(reader) == Relation::ordered)
      reader = cell_of(now.strand, site, use);
    cell |= with_reader;
  }
}

void record_write(Region& region, Address at, Use use, const void* site) {
  const std::size_t granule = (at - region.begin) >> std::countr_zero(region.granule);
  Cell& cell = region.cells[granule];
  // A lock that was taken by a swap may be given back by a plain store.
  if (use == Use::write && at == doubts().last_swap && use_of(cell) == Use::swap) {
    release();
    use = Use::swap;
  }
  doubts().last_swap = use == Use::swap ? at : at == doubts().last_swap ? 0 : doubts().last_swap;

  const Bearing bearing = compare(region, at, cell, use, site);
  const bool has_reader = bearing != Bearing::none && (cell & with_reader) != 0 && region.readers;
  if (has_reader) compare(region, at, region.readers[granule], use, site);

  if (bearing == Bearing::concurrent && is_atomic(use) && use_of(cell) >= Use::swap) {
    if (use == Use::sum) cell = (cell & ~Cell{7}) | static_cast<Cell>(Use::sum);
    return;
  }
  const bool has_read = (cell >= now.own && use_of(cell) == Use::read) ||
                        (has_reader && region.readers[granule] >= now.own);
  if (use == Use::write && has_read) {
    use = Use::update;
    if (now.lanes_repeat) report_repetition(region, {at, region.granule, use, site});
  }
  // The flag sends the strand's next store this way too, so that this one is settled first.
  cell = cell_of(now.strand, site, use) | (bearing == Bearing::concurrent ? with_reader : 0);
}

void refine(Plane<Cell>& plane, std::size_t count, std::size_t factor) {
  if (!plane) return;
  Plane<Cell> finer;
  finer.make(count * factor);
  for (std::size_t n = 0; n < count; ++n)
    if (plane[n] != 0) std::fill_n(&finer[n * factor], factor, plane[n]);
  plane = std::move(finer);
}

void fit_granules(Region& region, const Access& access) {
  const std::size_t granule = std::size_t{1}
                              << std::countr_zero(access.at | access.bytes | region.granule);
  if (granule < region.granule) {
    refine(region.cells, region.room / region.granule, region.granule / granule);
    refine(region.readers, region.room / region.granule, region.granule / granule);
    region.granule = granule;
    region.gates = {};
  }
  if (!region.cells) region.cells.make(region.room / region.granule);
}

}  // namespace

void record_granule(Region& region, Address at, Use use, const void* site) {
  if (!modifies(use)) return record_read(region, at, use, site);
  if (now.has_loose_ends) settle_stores();
  record_write(region, at, use, site);
}

void record(Region& region, const Access& access) {
  fit_granules(region, access);
  if (modifies(access.use) && now.has_loose_ends) settle_stores();
  for (Address at = access.at; at < access.at + access.bytes; at += region.granule)
    (modifies(access.use) ? record_write : record_read)(region, at, access.use, access.site);
}

void settle() {
  settle_stores();
  const Muted muted;
  for (const Race& race : doubts().reads) report(race);
  doubts().reads.clear();
}

}  // namespace Kokkos::detail::tracer::races
