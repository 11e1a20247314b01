// What callbacks hear of kernels, fences, memory, regions and sections.
#include <Kokkos_Profiling_ProfileSection.hpp>
#include <Kokkos_Profiling_ScopedRegion.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "support/kokkos.hpp"

namespace tools = Kokkos::Tools::Experimental;
using Kokkos::Tools::SpaceHandle;
using Lines = std::vector<std::string>;

// Tools that were compiled elsewhere rely on these.
static_assert(sizeof(SpaceHandle) == 64);
static_assert(sizeof(tools::ToolSettings) == 256);
static_assert(sizeof(tools::ToolProgrammingInterface) == 32 * sizeof(void*));
static_assert(sizeof(tools::EventSet) == 275 * sizeof(void*));
static_assert(offsetof(tools::EventSet, request_tool_settings) == 27 * sizeof(void*));

namespace tools_test {

struct Tag {};

struct Work {
  KOKKOS_FUNCTION void operator()(int) const {}
  KOKKOS_FUNCTION void operator()(Tag, int) const {}
};

struct Sum {
  KOKKOS_FUNCTION void operator()(int i, int& sum) const { sum += i; }
};

struct Scan {
  KOKKOS_FUNCTION void operator()(int i, int& sum, bool) const { sum += i; }
};

}  // namespace tools_test

namespace {

Lines heard;
std::uint32_t last_device = 0;

// Gives a test a clean set of callbacks, and takes them away after it.
struct Listening {
  Listening() {
    heard.clear();
    tools::set_callbacks({});
  }
  ~Listening() { tools::set_callbacks(before); }

  tools::EventSet before = tools::get_callbacks();
};

void hear(const char* name) { heard.emplace_back(name); }

template <std::uint64_t Id>
void begin(const char* name, std::uint32_t device, std::uint64_t* id) {
  hear(name);
  last_device = device;
  *id = Id;
}

void end(std::uint64_t id) { heard.push_back("end " + std::to_string(id)); }

std::string block(SpaceHandle space, const char* label) {
  return std::string(space.name) + ":" + label;
}

}  // namespace

TEST_ON_EACH_SPACE("a tool hears each kernel begin and end, and where it runs") {
  const Listening listening;
  tools::set_begin_parallel_for_callback(begin<1>);
  tools::set_begin_parallel_reduce_callback(begin<2>);
  tools::set_begin_parallel_scan_callback(begin<3>);
  tools::set_end_parallel_for_callback(end);
  tools::set_end_parallel_reduce_callback(end);
  tools::set_end_parallel_scan_callback(end);

  const Kokkos::RangePolicy<TestType> range(0, 4);
  int sum = 0;
  Kokkos::parallel_for("for", range, tools_test::Work{});
  Kokkos::parallel_reduce("reduce", range, tools_test::Sum{}, sum);
  Kokkos::parallel_scan("scan", range, tools_test::Scan{}, sum);
  CHECK(heard == Lines{"for", "end 1", "reduce", "end 2", "scan", "end 3"});

  CHECK(last_device == tools::device_id(TestType()));
  const auto where = tools::identifier_from_devid(last_device);
  CHECK(where.type == tools::DeviceTypeTraits<TestType>::id);
  CHECK(where.instance_id == 1);
}

TEST_ON_EACH_SPACE("a kernel with no label is named after its functor and tag") {
  const Listening listening;
  tools::set_begin_parallel_for_callback(begin<1>);
  Kokkos::parallel_for(Kokkos::RangePolicy<TestType>(0, 1), tools_test::Work{});
  Kokkos::parallel_for(Kokkos::RangePolicy<TestType, tools_test::Tag>(0, 1), tools_test::Work{});
  CHECK(heard == Lines{"tools_test::Work", "tools_test::Work/tools_test::Tag"});
}

TEST_ON_EACH_SPACE("a tool hears a fence under its name") {
  const Listening listening;
  tools::set_begin_fence_callback(begin<7>);
  tools::set_end_fence_callback(end);
  TestType().fence("halo");
  CHECK(heard == Lines{"halo", "end 7"});
  CHECK(last_device == tools::device_id(TestType()));
}

TEST_CASE("a tool hears a View allocated, copied and freed") {
  const Listening listening;
  tools::set_allocate_data_callback(
      [](SpaceHandle space, const char* label, const void*, std::uint64_t bytes) {
        heard.push_back("new " + block(space, label) + " " + std::to_string(bytes));
      });
  tools::set_deallocate_data_callback(
      [](SpaceHandle space, const char* label, const void*, std::uint64_t bytes) {
        heard.push_back("delete " + block(space, label) + " " + std::to_string(bytes));
      });
  tools::set_begin_deep_copy_callback([](SpaceHandle to_space, const char* to, const void*,
                                         SpaceHandle from_space, const char* from, const void*,
                                         std::uint64_t bytes) {
    heard.push_back(block(to_space, to) + " = " + block(from_space, from) + " " +
                    std::to_string(bytes));
  });
  tools::set_end_deep_copy_callback([] { hear("copied"); });
  {
    const Kokkos::View<double*, Kokkos::HostSpace> a("a", 10);
    const Kokkos::View<double*> b("b", 10);
    Kokkos::deep_copy(b, a);
  }
  const std::string b = std::string(Kokkos::DefaultExecutionSpace::memory_space::name()) + ":b";
  CHECK(heard == Lines{"new Host:a 80", "new " + b + " 80", b + " = Host:a 80", "copied",
                       "delete " + b + " 80", "delete Host:a 80"});
}

TEST_CASE("regions and sections follow their scopes") {
  const Listening listening;
  tools::set_push_region_callback(hear);
  tools::set_pop_region_callback([] { hear("pop"); });
  tools::set_profile_event_callback(hear);
  tools::set_create_profile_section_callback([](const char* name, std::uint32_t* id) {
    hear(name);
    *id = 5;
  });
  tools::set_start_profile_section_callback([](std::uint32_t id) { hear(id == 5 ? "start" : ""); });
  tools::set_stop_profile_section_callback([](std::uint32_t id) { hear(id == 5 ? "stop" : ""); });
  tools::set_destroy_profile_section_callback([](std::uint32_t id) { end(id); });
  {
    const Kokkos::Profiling::ScopedRegion region(std::string("region"));
    Kokkos::Profiling::ProfilingSection section("section");
    section.start();
    Kokkos::Profiling::markEvent("event");
    section.stop();
  }
  CHECK(heard == Lines{"region", "section", "start", "event", "stop", "end 5", "pop"});
}

// pybind11 reads the parameters from the address of a function.
static_assert(std::is_same_v<decltype(&Kokkos::Tools::pushRegion), void (*)(const std::string&)>);
static_assert(std::is_same_v<decltype(&Kokkos::Tools::markEvent), void (*)(const std::string&)>);
static_assert(std::is_same_v<decltype(&Kokkos::Tools::declareMetadata),
                             void (*)(const std::string&, const std::string&)>);

TEST_CASE("a paused tool hears nothing, however often it is paused and resumed") {
  const Listening listening;
  CHECK_FALSE(Kokkos::Profiling::profileLibraryLoaded());
  tools::set_profile_event_callback(hear);
  CHECK(Kokkos::Profiling::profileLibraryLoaded());

  tools::pause_tools();
  tools::pause_tools();
  Kokkos::Tools::markEvent("paused");
  tools::resume_tools();
  tools::resume_tools();
  Kokkos::Tools::markEvent("resumed");
  CHECK(heard == Lines{"resumed"});

  tools::set_profile_event_callback(nullptr);
  CHECK_FALSE(Kokkos::Profiling::profileLibraryLoaded());
}

TEST_CASE("the fences that a tool needs do not hang a host kernel that allocates") {
  const Listening listening;
  tools::set_begin_parallel_for_callback([](const char*, std::uint32_t, std::uint64_t*) {});
  tools::set_push_region_callback([](const char*) {});
  int total = 0;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Kokkos::DefaultHostExecutionSpace>(0, 8),
      [](int, int& sum) {
        const Kokkos::Profiling::ScopedRegion region("inside");
        sum += Kokkos::View<int*, Kokkos::HostSpace>("inside", 3).extent_int(0);
      },
      total);
  CHECK(total == 24);
}

TEST_CASE("a space handle cuts a long name short") {
  const SpaceHandle handle = Kokkos::Profiling::make_space_handle(std::string(100, 'x').c_str());
  CHECK(handle.name == std::string(63, 'x'));
}

TEST_CASE("a device number holds the back end, the GPU and the instance") {
  const auto where = tools::identifier_from_devid(0x02060005);
  CHECK(where.type == tools::DeviceType::Cuda);
  CHECK(where.device_id == 3);
  CHECK(where.instance_id == 5);
}
