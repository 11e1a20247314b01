// The recorder of the profiling tool, under a clock and a GPU of our own.
#include "profiler/recorder.hpp"

#include <deque>

#include "support/catch.hpp"

struct Kokkos::detail::extension::GpuTimer {
  double seconds;
  double over_at;
};

namespace profiler {
namespace {

using extension::Completion;

constexpr std::uint32_t all_queues = 2U << 24;
constexpr std::uint32_t first_queue = all_queues + 1;
constexpr std::uint32_t second_queue = all_queues + 2;

/// The library's functions take no context, so the machine is a global.
struct FakeMachine {
  double now = 0;
  std::uint64_t clock_reads = 0;
  extension::Details details{.queue = first_queue};
  double kernel_seconds = 0;
  double gpu_busy_until = 0;
  std::deque<extension::GpuTimer> timers;
} machine;

constexpr extension::Library fake_library{
    .backend = "Cuda",
    .gpu = "a GPU",
    .threads = 1,
    .details = [] { return machine.details; },
    .start_timer =
        [] {
          machine.gpu_busy_until =
              std::max(machine.gpu_busy_until, machine.now) + machine.kernel_seconds;
          machine.timers.push_back({machine.kernel_seconds, machine.gpu_busy_until});
          return &machine.timers.back();
        },
    .stop_timer = [](extension::GpuTimer*) {},
    .read_timer =
        [](extension::GpuTimer* timer, double* seconds) {
          *seconds = timer->seconds;
          return machine.now >= timer->over_at;
        },
    .fetch = nullptr,
    .measure_launch = nullptr,
    .measure_stream_gbs = nullptr};

struct Recording {
  explicit Recording(const extension::Library* library = &fake_library)
      : recorder({.clock = [] { return machine.now; },
                  .library = library,
                  .times_by_events = library != nullptr,
                  .watched_calls = [] { return machine.clock_reads; },
                  .let_others_in = [] { machine.now += 1; }}) {
    machine = {};
  }

  /// Calls a member of the recorder, as an event of `thread`.
  template <class Result, class... Parameters>
  Result on(int thread, Result (Recorder::*member)(Parameters...),
            std::type_identity_t<Parameters>... arguments) {
    if constexpr (std::is_void_v<Result>) {
      recorder.record(thread, [&](Recorder& to) { (to.*member)(arguments...); });
    } else {
      Result result{};
      recorder.record(thread, [&](Recorder& to) { result = (to.*member)(arguments...); });
      return result;
    }
  }

  void kernel(std::string_view label, std::uint32_t queue = first_queue, int thread = 1) {
    on(thread, &Recorder::end, on(thread, &Recorder::begin_kernel, "for", label, queue));
  }

  void fence(std::string_view label, double seconds = 0, std::uint32_t queue = all_queues) {
    const auto id = on(1, &Recorder::begin_fence, label, queue);
    machine.now += seconds;
    on(1, &Recorder::end, id);
  }

  const Profile& finish() {
    const Profile* profile = nullptr;
    recorder.record(1, [&](Recorder& to) { profile = &to.finish(); });
    return *profile;
  }

  /// The calls of all fences that were found needless.
  std::uint64_t needless_fences() {
    std::uint64_t calls = 0;
    for (const auto& [place, tally] : finish().fences) {
      calls += tally.idle + tally.before_wait + tally.before_launch;
    }
    return calls;
  }

  Recorder recorder;
};

struct OfOtherKokkos : Recording {
  OfOtherKokkos() : Recording(nullptr) {}
};

}  // namespace

TEST_CASE_METHOD(OfOtherKokkos, "events that overlap keep their own times", "[profile]") {
  const auto first = on(1, &Recorder::begin_kernel, "for", "a", first_queue);
  on(1, &Recorder::push_region, "outer");
  machine.now = 1;
  const auto second = on(2, &Recorder::begin_kernel, "for", "a", first_queue);
  on(2, &Recorder::push_region, "other thread");
  on(1, &Recorder::push_region, "inner");
  on(1, &Recorder::start_section, on(1, &Recorder::create_section, "section"));
  machine.now = 3;
  on(1, &Recorder::end, first);
  on(1, &Recorder::pop_region);
  machine.now = 8;
  on(2, &Recorder::end, second);
  on(2, &Recorder::end, second);
  on(3, &Recorder::pop_region);

  const Profile& profile = finish();
  const Kernel& both = profile.kernels.at("for").at("a");
  CHECK(std::tuple(both.calls, both.seconds, both.shortest) == std::tuple(2, 10, 3));
  CHECK(profile.regions.at("outer").seconds == 8);
  CHECK(profile.regions.at("outer/inner").seconds == 2);
  CHECK(profile.regions.at("other thread").seconds == 7);
  CHECK(profile.regions.at("section").seconds == 7);
}

TEST_CASE_METHOD(OfOtherKokkos, "a peak is what was held at once", "[profile]") {
  const char places[200] = {};
  on(1, &Recorder::allocate, {"Host", "a", places}, 100);
  on(1, &Recorder::allocate, {"Host", "a", places + 100}, 20);
  on(1, &Recorder::deallocate, places);
  on(1, &Recorder::deallocate, places + 150);
  on(1, &Recorder::allocate, {"Host", "b", places}, 50);
  const Space& host = finish().spaces.at("Host");
  CHECK(host.all.peak_bytes == 120);
  CHECK(host.views.at("a").peak_bytes == 120);
  CHECK(host.views.at("b").peak_bytes == 50);
}

TEST_CASE_METHOD(OfOtherKokkos, "another Kokkos's own kernels and fences are folded too",
                 "[profile]") {
  const char place = 0;
  on(1, &Recorder::allocate, {"Cuda", "u[0]", &place}, 1);
  const auto zeroing = on(1, &Recorder::begin_kernel, "for",
                          "Kokkos::View::initialization [u[0]] via memset", first_queue);
  machine.now = 2;
  on(1, &Recorder::end, zeroing);
  on(1, &Recorder::begin_copy, {"Cuda", "u[0]", &place}, {"Host", "Scalar", nullptr}, 1);
  fence("before the fill", 1);
  kernel("Kokkos::ViewFill-1D");
  on(1, &Recorder::end_outer);
  kernel("solve");
  fence("Kokkos::Cuda::fence: Unnamed Instance Fence", 4);

  const Profile& profile = finish();
  CHECK(profile.backend == "Cuda");
  CHECK(profile.kernels.at("for").size() == 1);
  CHECK(profile.spaces.at("Cuda").views.at("u[0]").seconds == 2);
  CHECK(profile.copies.at("Host").at("Cuda").seconds == 1);
  REQUIRE(profile.fences.size() == 1);
  CHECK(profile.fences.begin()->second.seconds == 4);
}

TEST_CASE_METHOD(Recording, "the tool's own time is in no figure", "[profile]") {
  on(1, &Recorder::push_region, "step");
  std::uint64_t id = 0;
  recorder.record(1, [&](Recorder& to) {
    id = to.begin_kernel("for", "a", first_queue);
    machine.now += 100;
  });
  machine.now += 2;
  on(1, &Recorder::end, id);
  const Profile& profile = finish();
  CHECK(profile.kernels.at("for").at("a").seconds == 2);
  CHECK(profile.regions.at("step").seconds == 2);
  CHECK(std::pair(profile.seconds, profile.tool_seconds) == std::pair(2.0, 100.0));
}

TEST_CASE_METHOD(Recording, "a GPU's work is timed without waiting for it", "[profile]") {
  machine.details.on_gpu = true;
  machine.kernel_seconds = 10;
  kernel("before");
  on(1, &Recorder::push_region, "step");
  kernel("inside");
  kernel("inside");
  on(1, &Recorder::pop_region);
  CHECK(machine.now == 0);

  machine.details.completion = Completion::finished;
  on(1, &Recorder::begin_copy, {"Host", "mirror", &machine}, {"Cuda", "u", nullptr}, 8);
  machine.now += 3;
  on(1, &Recorder::end_outer);

  const Profile& profile = finish();
  CHECK(profile.kernels.at("for").at("inside").seconds == 20);
  CHECK(profile.regions.at("step").seconds == 20);
  const Copy& copy = profile.view_copies.begin()->second;
  CHECK(std::pair(copy.wait_seconds, copy.seconds) == std::pair(30.0, 3.0));
}

TEST_CASE_METHOD(Recording, "a fence between kernels is needless unless something may use it",
                 "[profile]") {
  std::uint64_t expected = 0;
  std::string label = "wait";
  std::function<void()> between = [] {};
  std::uint32_t next_queue = first_queue;
  SECTION("nothing does") { expected = 1; }
  SECTION("the host reads a clock") {
    between = [] { ++machine.clock_reads; };
  }
  SECTION("the host works") {
    between = [] { machine.now += 1e-3; };
  }
  SECTION("its label says so") { label = "for the Host"; }
  SECTION("the next kernel is on another instance") { next_queue = second_queue; }
  SECTION("it joins two instances") { kernel("other", second_queue); }
  SECTION("a result is on its way") { machine.details.completion = Completion::queued_for_host; }
  SECTION("another thread launches too") { kernel("other", first_queue, 2); }
  SECTION("the tools were paused") { on(1, &Recorder::interrupt); }
  kernel("a");
  fence(label);
  between();
  kernel("b", next_queue);
  CHECK(needless_fences() == expected);
}

TEST_CASE_METHOD(Recording, "a fence that waits long has waited for someone's work", "[profile]") {
  const double seconds = GENERATE(0.0, 1.0);
  fence("wait", seconds);
  kernel("a");
  CHECK(needless_fences() == (seconds == 0 ? 1 : 0));
}

}  // namespace profiler
