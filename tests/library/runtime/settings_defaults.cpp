// The thread count and the GPU that a process takes on machines and under launchers of each kind.
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <set>

#include "runtime/cgroups.hpp"
#include "runtime/device_choice.hpp"
#include "runtime/local_ranks.hpp"
#include "runtime/thread_count.hpp"
#include "settings_support.hpp"

using Kokkos::InitializationSettings;

namespace {

int threads(int in_mask, int in_job, int ranks, std::optional<int> quota = {}) {
  return Kokkos::detail::threads_that_fit({in_mask, in_job, quota, ranks});
}

// The quota of a machine whose /proc and /sys hold only these files.
std::optional<int> quota_with(const Variables& files) {
  namespace fs = std::filesystem;
  const fs::path root = fs::temp_directory_path() / ("cgroup-test-" + std::to_string(getpid()));
  for (const auto& [name, text] : files) {
    fs::create_directories((root / name).parent_path());
    std::ofstream(root / name) << text << '\n';
  }
  const auto quota = Kokkos::detail::cgroup_quota(root);
  fs::remove_all(root);
  return quota;
}

int ranks(const Variables& variables) {
  return Kokkos::detail::local_rank_count(environment_of(variables));
}

int device(int gpus, const Variables& variables, const InitializationSettings& settings = {}) {
  return Kokkos::detail::choose_device(gpus, settings, environment_of(variables));
}

}  // namespace

TEST_CASE("ranks divide the processors that they share") {
  CHECK(threads(36, 36, 1) == 36);
  CHECK(threads(36, 36, 18) == 2);  // not bound
  CHECK(threads(2, 36, 18) == 2);   // bound to two cores each
  CHECK(threads(18, 36, 4) == 9);   // bound to sockets
  CHECK(threads(18, 36, 3) == 9);   // one socket holds two of them
  CHECK(threads(4, 36, 2) == 4);    // bound, with cores to spare
  CHECK(threads(4, 4, 9) == 1);
}

TEST_CASE("ranks divide a CPU quota") {
  CHECK(threads(64, 64, 1, 2) == 2);
  CHECK(threads(64, 64, 4, 8) == 2);
  CHECK(threads(64, 64, 4, 2) == 1);
  CHECK(threads(4, 64, 1, 16) == 4);
}

TEST_CASE("the quota is the tightest on the way to a version 2 cgroup") {
  CHECK(quota_with({{"proc/self/cgroup", "0::/job/step:1"},
                    {"sys/fs/cgroup/job/cpu.max", "250000 100000"},
                    {"sys/fs/cgroup/job/step:1/cpu.max", "800000 100000"}}) == 2);
  CHECK(quota_with({{"proc/self/cgroup", "0::/"}, {"sys/fs/cgroup/cpu.max", "5000 100000"}}) == 1);
  CHECK_FALSE(quota_with({{"proc/self/cgroup", "0::/"}, {"sys/fs/cgroup/cpu.max", "max 100000"}}));
  CHECK_FALSE(quota_with({}));
}

TEST_CASE("a version 1 quota is found in a container that sees only its own cgroup") {
  const auto quota = [](const char* time) {
    return quota_with({{"proc/self/cgroup", "5:cpuset:/a\n4:cpu,cpuacct:/docker/abc\n0::/"},
                       {"sys/fs/cgroup/cpu/cpu.cfs_quota_us", time},
                       {"sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000"}});
  };
  CHECK(quota("300000") == 3);
  CHECK_FALSE(quota("-1"));
}

TEST_CASE("the launcher says how many ranks share the node") {
  CHECK(ranks({}) == 1);
  CHECK(ranks({{"MPI_LOCALNRANKS", "6"}}) == 6);
  CHECK(ranks({{"OMPI_COMM_WORLD_LOCAL_SIZE", "18"}, {"SLURM_STEP_TASKS_PER_NODE", "1"}}) == 18);
  CHECK(ranks({{"SLURM_STEP_TASKS_PER_NODE", "4(x2),3"}, {"SLURM_NODEID", "1"}}) == 4);
  CHECK(ranks({{"SLURM_STEP_TASKS_PER_NODE", "4(x2),3"}, {"SLURM_NODEID", "2"}}) == 3);
  CHECK(ranks({{"SLURM_TASKS_PER_NODE", "32"}}) == 1);
  CHECK(ranks({{"OMPI_COMM_WORLD_LOCAL_SIZE", "0"}}) == 1);
}

TEST_CASE("local ranks take the visible GPUs in turn") {
  CHECK(device(4, {}) == 0);
  CHECK(device(4, {{"SLURM_LOCALID", "6"}}) == 2);
  CHECK(device(4, {{"OMPI_COMM_WORLD_LOCAL_RANK", "3"}, {"SLURM_LOCALID", "0"}}) == 3);
  CHECK(device(4, {{"MPI_LOCALRANKID", "2"}, {"KOKKOS_VISIBLE_DEVICES", "3,1"}}) == 3);
}

TEST_CASE("a device id counts among the visible GPUs, and overrides the rank") {
  const auto second = InitializationSettings().set_device_id(1);
  CHECK(device(4, {{"SLURM_LOCALID", "3"}}, second) == 1);
  CHECK(device(4, {{"KOKKOS_VISIBLE_DEVICES", "3,2"}}, second) == 2);
}

TEST_CASE("under CTest, local ranks take the GPUs of the test's resource groups in turn") {
  const auto under_ctest = [](Variables variables, const InitializationSettings& settings = {}) {
    variables.insert({{"CTEST_KOKKOS_DEVICE_TYPE", "gpus"},
                      {"CTEST_RESOURCE_GROUP_COUNT", "3"},
                      {"CTEST_RESOURCE_GROUP_0_GPUS", "id:3,slots:1;id:0,slots:1"},
                      {"CTEST_RESOURCE_GROUP_1_CORES", "id:0,slots:8"},
                      {"CTEST_RESOURCE_GROUP_2_GPUS", "id:1,slots:2"}});
    return device(4, variables, settings);
  };
  CHECK(under_ctest({}) == 3);
  CHECK(under_ctest({{"MPI_LOCALRANKID", "1"}}) == 1);
  CHECK(under_ctest({{"MPI_LOCALRANKID", "2"}}) == 3);
  CHECK(under_ctest({{"KOKKOS_VISIBLE_DEVICES", "0,1,3,2"}}) == 2);
  CHECK(under_ctest({}, InitializationSettings().set_device_id(2)) == 2);
  CHECK(under_ctest({{"CTEST_KOKKOS_DEVICE_TYPE", ""}}) == 0);
  CHECK(under_ctest({{"CTEST_RESOURCE_GROUP_COUNT", ""}}) == 0);

  REQUIRE_THROWS_CONTAINING(under_ctest({{"CTEST_KOKKOS_DEVICE_TYPE", "cards"}}),
                            "no resource of the type that CTEST_KOKKOS_DEVICE_TYPE=cards names");
  const std::string gpus = GENERATE("id:4,slots:1", "id:gpu0,slots:1", "2");
  REQUIRE_THROWS_CONTAINING(under_ctest({{"CTEST_RESOURCE_GROUP_0_GPUS", gpus}}),
                            "CTEST_RESOURCE_GROUP_0_GPUS=" + gpus + " names no GPU");
}

TEST_CASE("a random choice reaches each visible GPU and no other") {
  const auto random = InitializationSettings().set_map_device_id_by("random");
  std::set<int> seen;
  for (int i = 0; i < 100; ++i) seen.insert(device(4, {{"KOKKOS_VISIBLE_DEVICES", "3,1"}}, random));
  CHECK(seen == std::set{1, 3});
}

TEST_CASE("a GPU that does not exist is an error") {
  REQUIRE_THROWS_CONTAINING(device(2, {}, InitializationSettings().set_device_id(2)),
                            "device id 2 does not exist: this process sees 2 GPUs.");
  const std::string list = GENERATE("2", "0,-1", "0,,1", "GPU-1234");
  REQUIRE_THROWS_CONTAINING(device(2, {{"KOKKOS_VISIBLE_DEVICES", list}}),
                            "KOKKOS_VISIBLE_DEVICES=" + list + " is not valid");
}
