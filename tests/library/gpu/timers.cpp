// The events by which the tool of `kokkosctl profile` times a stream's work.
#include <vector>

#include "runtime/driver.hpp"
#include "runtime/tool_link.hpp"
#include "support/kokkos.hpp"

namespace {

namespace driver = Kokkos::detail::driver;
namespace extension = Kokkos::detail::extension;
namespace tool = Kokkos::detail::tool;
using Gpu = Kokkos::DefaultExecutionSpace;
using Flag = Kokkos::View<int, Kokkos::SharedHostPinnedSpace>;

const extension::Library* offered = nullptr;

struct Offered {
  Offered() {
    tool::link([](const extension::Library* library) -> const extension::Tool* {
      offered = library;
      return nullptr;
    });
  }
  ~Offered() { tool::unlink(); }
};

struct AwaitFlag {
  Flag flag;
  KOKKOS_FUNCTION void operator()(int) const {
    while (*static_cast<volatile int*>(flag.data()) == 0) {
    }
  }
};

extension::GpuTimer* start_on(const Gpu& space) {
  const tool::Described described(space.instance_ref(), {});
  return offered->start_timer();
}

}  // namespace

TEST_CASE("a timer follows its own stream, and reading it never waits") {
  const Offered library;
  const auto parts = Kokkos::Experimental::partition_space(Gpu(), 1, 1);
  const Flag flag("flag");

  extension::GpuTimer* const held = start_on(parts[0]);
  extension::GpuTimer* const empty = start_on(parts[1]);
  Kokkos::parallel_for(Kokkos::RangePolicy<Gpu>(parts[0], 0, 1), AwaitFlag{flag});
  offered->stop_timer(held);
  offered->stop_timer(empty);
  parts[1].fence();
  double held_seconds = 0;
  double empty_seconds = 0;
  CHECK(offered->read_timer(empty, &empty_seconds));
  const bool read_early = offered->read_timer(held, &held_seconds);

  *static_cast<volatile int*>(flag.data()) = 1;
  parts[0].fence();
  REQUIRE_FALSE(read_early);
  CHECK(offered->read_timer(held, &held_seconds));
  CHECK(held_seconds > 0);
}

#ifdef KOKKOSCTL_GPU_GRAPHS
TEST_CASE("the tool is told of a capture, and its earlier timers leave that intact") {
  const Offered library;
  const Gpu space(driver::create_stream(driver::WithStreamZero::independent));
  const driver::Stream stream = Kokkos::detail::stream_of(space.instance_ref());
  const tool::Described described(space.instance_ref(), {});
  extension::GpuTimer* const earlier = offered->start_timer();
  offered->stop_timer(earlier);
  space.fence();
  CHECK_FALSE(offered->details().in_graph);

  driver::begin_capture(stream);
  CHECK(offered->details().in_graph);
  double seconds = 0;
  CHECK(offered->read_timer(earlier, &seconds));
  driver::Graph graph = nullptr;
  REQUIRE_FALSE(driver::failed(driver::end_capture(stream, graph)));
  driver::destroy_graph(graph);
  driver::destroy_stream(stream);
}
#endif

TEST_CASE("the tool can fetch a GPU's data, and measure its bandwidth") {
  const Offered library;
  const Kokkos::View<int*> view("view", 100);
  Kokkos::deep_copy(view, 7);
  std::vector<int> fetched(100);
  CHECK(offered->fetch(fetched.data(), view.data(), 100 * sizeof(int)));
  CHECK(fetched == std::vector<int>(100, 7));
  CHECK(offered->measure_stream_gbs() > 0);
}
