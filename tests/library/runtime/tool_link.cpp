// What the library tells the tool of `kokkosctl profile`, and lets it do.
#include "runtime/tool_link.hpp"

#include <Kokkos_StdAlgorithms.hpp>

#include <string>
#include <vector>

#include "support/kokkos.hpp"

namespace tool_link_test {

namespace extension = Kokkos::detail::extension;
namespace tools = Kokkos::Tools::Experimental;
using extension::Completion;
using Space = Kokkos::DefaultExecutionSpace;
using Lines = std::vector<std::string>;

struct Nothing {
  template <class... Argument>
  KOKKOS_FUNCTION void operator()(Argument...) const {}
};

struct Count {
  KOKKOS_FUNCTION void operator()(int, int& sum) const { ++sum; }
};

namespace {

const extension::Library* library = nullptr;
extension::Details told;
Lines heard;

void note_details(const char*, std::uint32_t, std::uint64_t*) { told = library->details(); }

constexpr extension::Tool tool{
    .begin_call = [](const char* label) { heard.push_back(std::string("call ") + label); },
    .end_call = [] { heard.emplace_back("return"); },
    .begin_allocation = [] { heard.emplace_back("allocating"); },
    .end_release = [] { heard.emplace_back("released"); },
    .shared_mirror = [](const char* label) { heard.push_back(std::string("mirror ") + label); },
    .interrupted = [] {}};

struct Linked {
  Linked() {
    heard.clear();
    tools::set_callbacks({});
    tools::set_begin_parallel_for_callback(note_details);
    tools::set_begin_parallel_reduce_callback(note_details);
    tools::set_begin_deep_copy_callback([](Kokkos::Tools::SpaceHandle, const char*, const void*,
                                           Kokkos::Tools::SpaceHandle, const char*, const void*,
                                           std::uint64_t) { told = library->details(); });
    Kokkos::detail::tool::link([](const extension::Library* offered) {
      library = offered;
      return &tool;
    });
  }
  ~Linked() {
    Kokkos::detail::tool::unlink();
    tools::set_callbacks(before);
  }

  tools::EventSet before = tools::get_callbacks();
};

}  // namespace

TEST_CASE("the linked tool is told each launch's size, and whether the host waits") {
  const Linked linked;
  CHECK(library->backend == std::string(Space::name()));
  CHECK(library->threads == Kokkos::DefaultHostExecutionSpace().concurrency());

  Kokkos::parallel_for(Kokkos::MDRangePolicy<Kokkos::Rank<2>>({1, 0}, {4, 5}), Nothing{});
  CHECK(told.points == 15);
  CHECK(told.completion == Completion::queued);
  CHECK(told.queue == tools::device_id(Space()));
  CHECK(told.on_gpu == (library->gpu != nullptr));

  Kokkos::parallel_for(Kokkos::TeamPolicy<>(7, 1), Nothing{});
  CHECK(told.points == 7);
  CHECK(told.of_teams);

  int sum = 0;
  Kokkos::parallel_reduce(9, Count{}, sum);
  CHECK(told.completion == Completion::finished);
  const Kokkos::View<int, Kokkos::HostSpace> later("later");
  Kokkos::parallel_reduce(9, Count{}, later);
  CHECK(told.completion == Completion::queued_for_host);
  Kokkos::fence();
}

TEST_CASE("the linked tool may compare only copies between whole blocks") {
  const Kokkos::View<int**, Kokkos::LayoutRight> a("a", 4, 4);
  const Kokkos::View<int**, Kokkos::LayoutRight> b("b", 4, 4);
  const Kokkos::View<long**, Kokkos::LayoutRight> wider("wider", 4, 4);
  const Linked linked;
  tools::set_begin_parallel_for_callback(nullptr);

  Kokkos::deep_copy(a, b);
  CHECK(told.comparable == !Space::backend.simulates_device());
  CHECK(told.completion == Completion::finished);
  CHECK(told.from_on_gpu == (library->gpu != nullptr));
  Kokkos::deep_copy(Space(), Kokkos::subview(a, Kokkos::ALL, 0),
                    Kokkos::subview(b, 0, Kokkos::ALL));
  CHECK_FALSE(told.comparable);
  CHECK(told.completion == Completion::queued_for_host);
  Kokkos::deep_copy(wider, a);
  CHECK_FALSE(told.comparable);
  Kokkos::deep_copy(a, 1);
  CHECK_FALSE(told.comparable);
}

TEST_CASE("the linked tool hears of calls, of both ends of an allocation, and of shared mirrors") {
  const Linked linked;
  {
    const Kokkos::View<int*> view("view", 4);
    Kokkos::Experimental::fill("ones", Space(), view, 1);
    Kokkos::create_mirror_view(view);
  }
  if (Kokkos::detail::one_memory)  // where sharing is right on the GPU too
    CHECK(heard == Lines{"allocating", "call ones", "return", "released"});
  else if (Space::backend.has_own_memory())
    CHECK(heard ==
          Lines{"allocating", "call ones", "return", "allocating", "released", "released"});
  else
    CHECK(heard == Lines{"allocating", "call ones", "return", "mirror view", "released"});
}

TEST_CASE("tools hear nothing of the measurement of a launch") {
  const Linked linked;
  told.points = 99;
  const extension::LaunchCost cost = library->measure_launch();
  CHECK((cost.queued > 0 && cost.round_trip > 0) == !Space::backend.simulates_device());
  CHECK(told.points == 99);
  CHECK(heard.empty());
  CHECK(Kokkos::Tools::profileLibraryLoaded());
}

}  // namespace tool_link_test
