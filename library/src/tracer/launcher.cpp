// Runs loops and leagues in a traced build. A race shows whatever the order, so the work is not
// shuffled, and the processor can fetch elements and cells ahead.
#include <kokkos/checked/traced_engine.hpp>

#include "checked/partials.hpp"
#include "checked/turns.hpp"
#include "host/team.hpp"
#include "runtime/host_instance.hpp"
#include "tracer/access.hpp"
#include "tracer/arena.hpp"
#include "tracer/launch.hpp"
#include "tracer/strands.hpp"
#include "tracer/unwritten.hpp"

#include <algorithm>

namespace Kokkos::detail::tracer {
namespace {

template <class Part>
KernelFacts facts_of(const char* kind, const host::Kernel<Part>& kernel, std::size_t functor_bytes,
                     const void* frame, std::int64_t points) {
  return {kind,
          reinterpret_cast<const void*>(kernel.run),
          {address_of(kernel.functor), functor_bytes},
          frame,
          points};
}

KernelFacts facts_of(const char* kind, const Loop& loop, const host::Kernel<Box>& kernel,
                     std::size_t functor_bytes, const void* frame) {
  KernelFacts facts = facts_of(kind, kernel, functor_bytes, frame, volume_of(loop));
  facts.gpu_would_flip = loop.flipped;
  if (loop.rank == 1) facts.first_index = loop.box.begin[0];
  return facts;
}

// Cuts dimension `d` and those below it into boxes of about a block's points, in order.
template <class Visit>
void in_blocks(const Loop& loop, Box box, std::size_t d, const Visit& visit) {
  constexpr auto most = static_cast<std::int64_t>(checked::Blocks::most_points);
  std::int64_t below = 1;
  for (std::size_t r = 0; r < d; ++r) below *= loop.box.end[r] - loop.box.begin[r];
  const std::int64_t step = std::max<std::int64_t>(most / below, 1);
  for (box.begin[d] = loop.box.begin[d]; box.begin[d] < loop.box.end[d];
       box.begin[d] = box.end[d]) {
    box.end[d] = box.begin[d] + std::min(step, loop.box.end[d] - box.begin[d]);
    if (below > most) {
      in_blocks(loop, box, d - 1, visit);
    } else {
      strands::make_room();
      visit(box);
    }
  }
}

template <class Visit>
void in_blocks(const Loop& loop, const Visit& visit) {
  if (volume_of(loop) > 0) in_blocks(loop, loop.box, loop.rank - 1, visit);
}

void* workspace_for(Launch& launch, WorkerLease& lease, std::size_t bytes) {
  void* const memory = lease.workspace(bytes);
  launch.allow(memory, bytes);
  return memory;
}

// A result in a View that a GPU reaches is one more write of the kernel's. Any other is waited for.
void before_results(Launch& launch, const host::Reduction* reduction) {
  if (!reduction) return;
  strands::end_launch();
  now.team = now.launch;  // all iterations have finished
  const Results& results = reduction->results;
  for (std::size_t n = 0; n < results.count; ++n) {
    const Destination& to = results.to[n];
    launch.stores_result(to.blocking || to.memory == Memory::host);
    Region* const region = arena.find(to.address);
    if (!region) continue;
    launch.run([&] {
      const HostCode may_be_the_hosts;
      examine({address_of(to.address), results.elements * to.element_bytes, Use::write, nullptr});
    });
  }
}

// One level of scratch memory, which each team gets anew.
class Scratch {
 public:
  Scratch(const char* label, std::size_t bytes) {
    if (bytes == 0) return;
    region_ = make_region(label, Memory::checked, bytes, Arena::unit, true);
    if (!region_) throw_error("Kokkos: out of host memory for %zu bytes of scratch.", bytes);
  }
  ~Scratch() {
    if (region_) free_region(*region_);
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  void renew() const {
    if (!region_) return;
    unwritten::poison(*region_);
    region_->horizon = now.team;
  }

  ScratchPool pool() const {
    if (!region_) return {};
    return {pointer_to(region_->begin), pointer_to(region_->span().end())};
  }

 private:
  Region* region_ = nullptr;
};

}  // namespace

void launch(const Loop& loop, const host::Kernel<Box>& kernel, std::size_t functor_bytes,
            const host::Reduction* reduction) {
  WorkerLease lease(loop.where, kernel.label);
  Launch launch(loop.where, facts_of(reduction ? "reduce" : "for", loop, kernel, functor_bytes,
                                     __builtin_frame_address(0)));
  checked::Partials partials(
      reduction, 1, workspace_for(launch, lease, checked::Partials::bytes_for(reduction, 1)));
  in_blocks(loop, [&](const Box& box) {
    launch.run([&] { kernel.run(kernel.functor, partials.reducer(), box, partials.of_thread(0)); });
    partials.collect();
  });
  before_results(launch, reduction);
  partials.finish();
}

void launch_scan(const Loop& loop, const host::Kernel<Box>& kernel, std::size_t functor_bytes,
                 const host::Reduction& reduction) {
  WorkerLease lease(loop.where, kernel.label);
  Launch launch(loop.where,
                facts_of("scan", loop, kernel, functor_bytes, __builtin_frame_address(0)));
  const host::Slots total(&reduction, 1,
                          workspace_for(launch, lease, host::Slots::bytes_for(&reduction, 1)));
  in_blocks(loop, [&](const Box& box) {
    launch.run([&] { kernel.run(kernel.functor, total.reducer(), box, total[0]); });
  });
  before_results(launch, &reduction);
  total.store(0);
}

void launch(const League& league, const host::Kernel<host::TeamShare>& kernel,
            std::size_t functor_bytes, const host::Reduction* reduction) {
  KernelFacts facts = facts_of(reduction ? "reduce" : "for", kernel, functor_bytes,
                               __builtin_frame_address(0), league.size);
  const int size = facts.team_size = checked::team_size_for(league, kernel.label);
  facts.vector_length = std::max(league.vector_length, 1);

  WorkerLease lease(league.where, kernel.label);
  const Scratch level0("team scratch", pool_bytes(league, 0, size));
  const Scratch level1("team scratch, level 1", pool_bytes(league, 1, size));
  Launch launch(league.where, facts);
  checked::Partials partials(
      reduction, size, workspace_for(launch, lease, checked::Partials::bytes_for(reduction, size)));
  host::Team team;
  team.addresses.resize(size);
  launch.allow(static_cast<const void*>(team.addresses.data()), size * sizeof(void*));

  int league_rank = 0;
  checked::Turns turns(size, [&](int rank) {
    const host::TeamShare share{host::TeamThread(&team, rank, size),
                                league_rank,
                                league_rank + 1,
                                static_cast<int>(league.size),
                                {level0.pool(), level1.pool()}};
    next_thread();
    launch.run(
        [&] { kernel.run(kernel.functor, partials.reducer(), share, partials.of_thread(rank)); });
  });
  for (; league_rank < league.size; ++league_rank) {
    strands::make_room();
    strands::next_team();
    level0.renew();
    level1.renew();
    turns.run_team(league_rank);
    partials.collect();
  }
  before_results(launch, reduction);
  partials.finish();
}

}  // namespace Kokkos::detail::tracer
