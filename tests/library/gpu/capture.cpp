// A program that captures its own stream, with the library's work in it or beside it.
#include <Kokkos_Sort.hpp>

#include <thread>
#include <vector>

#include "runtime/driver.hpp"
#include "support/values.hpp"

namespace {

namespace driver = Kokkos::detail::driver;
using Gpu = Kokkos::DefaultExecutionSpace;
using Range = Kokkos::RangePolicy<Gpu>;
using Ints = Kokkos::View<int*>;
using Total = Kokkos::View<long>;
constexpr int many = 4 << 20;

// An instance on a stream that it does not own.
struct OwnStream {
  ~OwnStream() { driver::destroy_stream(stream); }
  const driver::Stream stream = driver::create_stream(driver::WithStreamZero::independent);
  const Gpu space{stream};
};

// CUDA's default mode is its strictest: it forbids allocating on every thread.
void begin_strict_capture(driver::Stream stream) {
#ifdef KOKKOS_ENABLE_CUDA
  driver::check(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal), "to capture");
#else
  driver::begin_capture(stream);
#endif
}

class Captured {
 public:
  template <class Work>
  Captured(driver::Stream stream, const Work& work) {
    begin_strict_capture(stream);
    work();
    driver::Graph graph = nullptr;
    driver::check(driver::end_capture(stream, graph), "to end a capture");
    executable_ = driver::instantiate(graph);
    driver::destroy_graph(graph);
  }
  ~Captured() { driver::destroy_executable(executable_); }
  Captured(const Captured&) = delete;
  Captured& operator=(const Captured&) = delete;

  void replay(driver::Stream stream) const { driver::launch_graph(executable_, stream); }

 private:
  driver::ExecutableGraph executable_;
};

struct Count {
  KOKKOS_FUNCTION void operator()(int, long& sum) const { ++sum; }
  KOKKOS_FUNCTION void operator()(int, long& sum, bool) const { ++sum; }
};

// Too large to be a kernel's parameter.
struct Table {
  int entry[10'000];
  KOKKOS_FUNCTION void operator()(int i, long& sum) const { sum += entry[i]; }
};

// Small Views that would get any block of workspace that was freed too soon.
std::vector<Ints> bystanders() {
  std::vector<Ints> views;
  for (const int count : {1024, 1024, 1024, 4096, 100'000})
    Kokkos::deep_copy(views.emplace_back("bystander", count), 9);
  return views;
}

bool untouched(const std::vector<Ints>& views) {
  Kokkos::fence();
  return std::ranges::all_of(views, [](const Ints& view) { return support::all_equal(view, 9); });
}

}  // namespace

TEST_CASE("a captured reduction is right, whatever its instance does before and after") {
  const OwnStream own;
  const Total total("total");
  long sum = 0;
  if (GENERATE(false, true)) Kokkos::parallel_reduce(Range(own.space, 0, 50'000), Count(), sum);
  const Captured graph(own.stream, [&] {
    Kokkos::parallel_reduce(Range(own.space, 0, 50'000), Count(), total);
    Kokkos::parallel_scan(Range(own.space, 0, many), Count(), total);
    Kokkos::parallel_reduce(Range(own.space, 0, many + 1), Count(), total);
  });

  Kokkos::parallel_reduce(Range(own.space, 0, many), Count(), sum);
  CHECK(sum == many);
  Kokkos::parallel_scan(Range(own.space, 0, 8 * many), Count(), sum);
  const std::vector<Ints> views = bystanders();

  const OwnStream other;
  for (int round = 0; round < 50; ++round) {
    graph.replay(other.stream);
    Kokkos::parallel_reduce(Range(own.space, 0, many), Count(), sum);
    REQUIRE(sum == many);
  }
  CHECK(untouched(views));
  CHECK(support::value_of(total) == many + 1);
}

TEST_CASE("a capture keeps the functors and the temporary Views of its work") {
  const OwnStream own;
  const Total total("total");
  const Ints keys("keys", 100'000);
  const Captured graph(own.stream, [&] {
    std::vector<Table> table(1);
    table[0].entry[9999] = 42;
    Kokkos::parallel_reduce(Range(own.space, 0, 10'000), table[0], total);
    table[0].entry[9999] = -1;
    Kokkos::sort(own.space, keys);
  });

  const std::vector<Ints> views = bystanders();
  Kokkos::deep_copy(Kokkos::subview(keys, 0), 5);
  graph.replay(own.stream);
  CHECK(untouched(views));
  CHECK(support::value_of(total) == 42);
  CHECK(support::values(keys).back() == 5);
}

TEST_CASE("a capture is told that it cannot reduce into a variable, and stays whole") {
  const OwnStream own;
  long sum = 0;
  CHECK_NOTHROW(Captured(own.stream, [&] {
    REQUIRE_THROWS_CONTAINING(Kokkos::parallel_reduce(Range(own.space, 0, 10), Count(), sum),
                              "a captured function cannot wait");
  }));
}

TEST_CASE("an instance can be made, and a View dropped, while a stream is captured") {
  const OwnStream own;
  Ints dropped("dropped", 1024);
  CHECK_NOTHROW(Captured(own.stream, [&] {
    CHECK(Kokkos::detail::device_of(Gpu(own.stream).instance_ref()) == Kokkos::device_id());
    std::thread([&] { dropped = Ints(); }).join();
  }));
}

#ifdef KOKKOS_ENABLE_CUDA
TEST_CASE("the workspace of a capture ends with its graph", "[alone]") {
  const OwnStream own;
  const Kokkos::TeamPolicy<> teams =
      Kokkos::TeamPolicy<>(own.space, 64, 32).set_scratch_size(1, Kokkos::PerTeam(1 << 20));
  const auto idle = KOKKOS_LAMBDA(const Kokkos::TeamPolicy<>::member_type&){};
  const std::size_t before = driver::free_device_bytes();
  for (int step = 0; step < 100; ++step) {
    Captured(own.stream, [&] { Kokkos::parallel_for(teams, idle); }).replay(own.stream);
    own.space.fence();
  }
  CHECK(driver::free_device_bytes() + (std::size_t{2} << 30) > before);  // of 6.25 GiB in all
}

TEST_CASE("threads can share an instance on the per-thread stream") {
  const Gpu space(cudaStreamPerThread);
  const auto count_wrong = [&](int length, int& wrong) {
    const Total total("total");
    for (int round = 0; round < 100; ++round) {
      long sum = 0;
      Kokkos::parallel_reduce(Range(space, 0, length), Count(), total);
      Kokkos::deep_copy(space, sum, total);
      space.fence();
      wrong += sum == length ? 0 : 1;
    }
  };
  int wrong_here = 0;
  int wrong_there = 0;
  std::thread other(count_wrong, 8 * many, std::ref(wrong_there));
  count_wrong(7 * many, wrong_here);
  other.join();
  CHECK(wrong_here + wrong_there == 0);
}
#endif
