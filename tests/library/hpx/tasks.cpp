// Kernels that many HPX tasks launch at once, and functors that are suspended in the middle.
#include <Kokkos_Graph.hpp>
#include <Kokkos_Random.hpp>
#include <Kokkos_ScatterView.hpp>
#include <Kokkos_Sort.hpp>
#include <Kokkos_UnorderedMap.hpp>

#include <hpx/execution.hpp>
#include <hpx/future.hpp>
#include <hpx/thread.hpp>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <set>
#include <stdexcept>
#include <vector>

#include "support/kokkos.hpp"

namespace {

using hpx::this_thread::yield;
using Kokkos::Experimental::HPX;
using Range = Kokkos::RangePolicy<HPX>;
using Teams = Kokkos::TeamPolicy<HPX>;
using Numbers = Kokkos::View<int*, HPX>;

constexpr int task_count = 24;

// In how many of `task_count` tasks, which all run at once, `holds(number, space)` is true. Every
// other one has an instance of its own.
template <class Claim>
int tasks_where(const Claim& holds) {
  std::vector<hpx::future<bool>> answers;
  answers.reserve(task_count);
  for (int n = 0; n < task_count; ++n)
    answers.push_back(hpx::async([&holds, n]() -> bool {
      return holds(n, n % 2 == 0 ? HPX() : HPX(HPX::instance_mode::independent));
    }));
  return static_cast<int>(std::ranges::count_if(answers, [](auto& one) { return one.get(); }));
}

// A value that no atomic instruction covers, and whose sums are suspended half-way.
struct Slow {
  std::int64_t parts[4]{};

  friend Slow operator+(Slow left, const Slow& right) {
    yield();
    left.parts[0] += right.parts[0];
    return left;
  }
};

// It loses counts if two tasks add to it at once, and can tell where it was added.
struct SlowCount {
  int count = 0;
  const SlowCount** added_to = nullptr;

  void operator+=(const SlowCount& other) {
    const int before = count;
    yield();
    count = before + other.count;
    if (other.added_to) *other.added_to = this;
  }
};
using SlowScatterView = Kokkos::Experimental::ScatterView<SlowCount*, Kokkos::LayoutRight, HPX>;

struct SlowToAssign {
  SlowToAssign() = default;
  SlowToAssign(const SlowToAssign&) = default;
  ~SlowToAssign() = default;
  SlowToAssign& operator=(const SlowToAssign& /*other*/) {
    yield();
    return *this;
  }
};

struct SlowToCopy {
  SlowToCopy() = default;
  SlowToCopy(const SlowToCopy& /*other*/) { yield(); }
  SlowToCopy& operator=(const SlowToCopy&) = delete;
  ~SlowToCopy() = default;
  void operator()(int /*i*/) const {}
};

}  // namespace

template <>
struct Kokkos::reduction_identity<SlowCount> {
  static SlowCount sum() { return {}; }
};

TEST_CASE("A functor is in a task however short its loop is, and a lone one may throw") {
  for (const int count : {1, 100}) {
    int in_tasks = 0;
    Kokkos::parallel_reduce(
        count, [](int, int& sum) { sum += hpx::threads::get_self_ptr() != nullptr; }, in_tasks);
    CHECK(in_tasks == count);
  }
  CHECK_THROWS_AS(Kokkos::parallel_for(1, [](int) { throw std::domain_error("from a functor"); }),
                  std::domain_error);
  CHECK_FALSE(HPX::in_parallel());
}

TEST_CASE("Many tasks reduce and scan with functors that yield") {
  CHECK(task_count == tasks_where([](int n, const HPX& space) {
          const int count = 20 + n;
          int sum = 0;
          Kokkos::parallel_reduce(
              Range(space, 0, count), [](int i, int& to) { yield(), to += i; }, sum);
          const Numbers before("before", count);
          Kokkos::parallel_scan(Range(space, 0, count), [=](int i, int& running, bool final) {
            yield();
            if (final) before(i) = running;
            running += 2;
          });
          Kokkos::fence();
          return sum == count * (count - 1) / 2 && before(count - 1) == 2 * (count - 1);
        }));
}

TEST_CASE("A team meets while one of its threads waits for a task of low priority") {
  const hpx::execution::parallel_executor unhurried(hpx::threads::thread_priority::low);
  const int size = HPX().concurrency();
  int sum = 0;
  Kokkos::parallel_reduce(
      Teams(3, size),
      [&](const Teams::member_type& team, int& to) {
        int value = team.team_rank() == 0 ? hpx::async(unhurried, [] { return 5; }).get() : 0;
        team.team_broadcast(value, 0);
        to += value;
      },
      sum);
  CHECK(sum == 3 * size * 5);
}

TEST_CASE("Being in a kernel, and a worker's number, belong to the task") {
  CHECK(task_count == tasks_where([](int /*n*/, const HPX& space) {
          const bool was_outside = !HPX::in_parallel();
          int wrong = 0;
          Kokkos::parallel_reduce(
              Teams(space, 4, space.concurrency()),
              [](const Teams::member_type& team, int& to) {
                yield();
                int inner = 0;
                Kokkos::parallel_reduce(3, [](int, int& sum) { yield(), ++sum; }, inner);
                team.team_barrier();
                to += !HPX::in_parallel() || HPX::impl_hardware_thread_id() != team.team_rank() ||
                      inner != 3;
              },
              wrong);
          Kokkos::parallel_for(Kokkos::RangePolicy<Kokkos::Serial>(0, 3), [](int) { yield(); });
          return was_outside && wrong == 0 && !HPX::in_parallel();
        }));
}

TEST_CASE("A kernel leaves the task's own word of data to the program") {
  CHECK(task_count == tasks_where([](int n, const HPX& space) {
          hpx::this_thread::set_thread_data(n + 1);
          std::size_t seen = 0;
          Kokkos::parallel_for(Range(space, 0, 1),
                               [&](int) { seen = hpx::this_thread::get_thread_data(); });
          return seen == n + 1U && hpx::this_thread::get_thread_data() == seen;
        }));
}

TEST_CASE("No other task gets a token while its holder is suspended") {
  using Kokkos::Experimental::UniqueTokenScope;
  const Kokkos::Experimental::UniqueToken<HPX, UniqueTokenScope::Global> tokens;
  const Numbers holders("holders", tokens.size());
  CHECK(task_count == tasks_where([&](int /*n*/, const HPX& space) {
          int clashes = 0;
          Kokkos::parallel_reduce(
              Range(space, 0, 10),
              [&](int, int& to) {
                const int token = tokens.acquire();
                to += Kokkos::atomic_fetch_add(&holders(token), 1);
                yield();
                Kokkos::atomic_dec(&holders(token));
                tokens.release(token);
              },
              clashes);
          return clashes == 0;
        }));
}

TEST_CASE("No other task uses a ScatterView's copy while its holder is suspended") {
  const Kokkos::View<SlowCount*, HPX> total("total", 1);
  const SlowScatterView scatter(total);
  tasks_where([&](int /*n*/, const HPX& space) {
    Kokkos::parallel_for(Range(space, 0, 10), [&](int) { scatter.access()(0) += SlowCount{1}; });
    return true;
  });
  hpx::async([&] { Kokkos::Experimental::contribute(total, scatter); }).get();
  CHECK(total(0).count == 10 * task_count);
}

TEST_CASE("Tasks that take turns on an instance share its copies of a ScatterView") {
  const SlowScatterView scatter("scatter", 1);
  std::vector<const SlowCount*> copies(std::size_t{10} * task_count);
  tasks_where([&](int n, const HPX& /*space*/) {
    Kokkos::parallel_for(Range(10 * n, 10 * n + 10),
                         [&](int i) { scatter.access()(0) += SlowCount{1, &copies[i]}; });
    return true;
  });
  CHECK(std::ssize(std::set(copies.begin(), copies.end())) == std::min(HPX().concurrency(), 10));
}

TEST_CASE("Suspended tasks draw different random numbers") {
  constexpr int draws = 50;
  const Kokkos::Random_XorShift64_Pool<HPX> pool(7);
  std::vector<std::uint64_t> drawn(std::size_t{draws} * (task_count + 1));
  const auto draw = [&](int n, const HPX& space) {
    Kokkos::parallel_for(Range(space, n * draws, (n + 1) * draws), [&](int i) {
      auto generator = pool.get_state();
      yield();
      drawn[i] = generator.urand64();
      pool.free_state(generator);
    });
    return true;
  };
  auto others = hpx::async([&] { tasks_where(draw); });
  draw(task_count, HPX());
  others.get();
  CHECK(std::set(drawn.begin(), drawn.end()).size() == drawn.size());
}

TEST_CASE("Tasks wait for an atomic's lock, or a map's slot, whose holder is suspended") {
  Slow sum;
  Kokkos::parallel_for(60, [&](int) { Kokkos::atomic_add(&sum, Slow{{1}}); });
  CHECK(sum.parts[0] == 60);

  const Kokkos::UnorderedMap<int, SlowToAssign, HPX> map(64);
  int inserted = 0;
  Kokkos::parallel_reduce(
      60, [&](int i, int& to) { to += map.insert(i % 4, SlowToAssign()).success(); }, inserted);
  CHECK(inserted == 4);
}

TEST_CASE("A task's Views are counted while another is suspended in copying a functor") {
  CHECK(task_count == tasks_where([](int /*n*/, const HPX& space) {
          const Numbers view("view", 1);
          const std::vector<Numbers> copies(2, view);
          Kokkos::parallel_for(Range(space, 0, 1), SlowToCopy());
          return view.use_count() == 3;
        }));
}

TEST_CASE("Many tasks submit one graph") {
  const Numbers runs("runs", 10);
  auto graph = Kokkos::Experimental::create_graph([&](const auto& root) {
    root.then_parallel_for(Range(0, 10), [=](int i) { yield(), ++runs(i); });
  });
  tasks_where([&](int /*n*/, const HPX& /*space*/) { return graph.submit(), true; });
  CHECK(std::count(runs.data(), runs.data() + 10, task_count) == 10);
}

TEST_CASE("Copies and sorts fit on a task's small stack") {
  CHECK(task_count == tasks_where([](int n, const HPX& space) {
          constexpr int side = 200;
          const Kokkos::View<double**, Kokkos::LayoutLeft, HPX> drawn("drawn", side, side);
          const Kokkos::View<double**, Kokkos::LayoutRight, HPX> turned("turned", side, side);
          Kokkos::fill_random(space, drawn, Kokkos::Random_XorShift1024_Pool<HPX>(n), 1.0);
          Kokkos::deep_copy(space, turned, drawn);
          const Kokkos::View<double*, HPX> rising(drawn.data(), drawn.size());
          const Kokkos::View<double*, HPX> falling(turned.data(), turned.size());
          Kokkos::sort(space, rising);
          Kokkos::sort(space, falling, [](double a, double b) { return a > b; });
          std::reverse(falling.data(), falling.data() + falling.size());
          return std::equal(rising.data(), rising.data() + rising.size(), falling.data());
        }));
}
