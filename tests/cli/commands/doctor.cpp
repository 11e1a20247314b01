// kokkosctl doctor, with the real host compiler, and GPU and MPI compilers that do as they are
// told.
#include "sandbox.hpp"

namespace kokkosctl {
namespace {

struct Surgery : MockedSandbox {
  Surgery() {
    variables["HIPCXX"] = "absent";
    variables["HPX_ROOT"] = variables["HPX_DIR"] = "";
    compiler("mpicxx", builds("echo one rank runs"));
  }

  /// What a compiler does to make a program that runs `script`.
  static std::string builds(const std::string& script) {
    return R"(for output; do :; done; printf '#!/bin/sh\n%s\n' ")" + script +
           R"(" >"$output"; chmod +x "$output")";
  }

  void compiler(const std::string& name, const std::string& script) const {
    mock(name, R"([ "$1" = --version ] && exec echo 'Cuda compilation tools, release 13.0, V13'
echo "$*" >>"$SANDBOX/compiles"
)" + script);
  }

  /// Skips the real compiler's seconds.
  void quick_host(const std::string& macros) {
    variables["CXX"] = mock("quick-c++", R"(case "$*" in *-dM*) exec printf ')" + macros +
                                             "';; esac\n" + builds("echo runs"));
  }
};

const std::string gcc =
    R"(#define __GNUC__ 14\n#define __GNUC_MINOR__ 2\n#define __GNUC_PATCHLEVEL__ 0\n)";

}  // namespace

TEST_CASE_METHOD(Surgery, "doctor compiles and runs a program for each toolchain", "[doctor]") {
  add_h100();
  compiler("nvcc", builds("echo a kernel runs"));
  variables["OMP_NUM_THREADS"] = "3";
  const Strings lines = split(succeed({"doctor"}).output, '\n');
  REQUIRE(lines.size() == 9);
  CHECK(lines[1].ends_with(": a C++20 program runs"));
  CHECK(lines[2].ends_with(": a parallel region runs on 3 threads"));
  CHECK(lines[3] == "CUDA    ok      CUDA 13.0: a kernel runs");
  CHECK(lines[4] == "HIP     absent  no AMD GPU, and no absent");
  CHECK(lines[5] == "SYCL    absent  no Intel GPU, and no absent");
  CHECK(lines[7].starts_with("HPX     absent  HPX_ROOT is not set"));
  CHECK_THAT(read("compiles"), support::contains("-arch=sm_90 -std=c++20"));
  CHECK_FALSE(fs::exists(path("store")));
}

TEST_CASE_METHOD(Surgery, "a toolkit with no GPU is only asked to compile", "[doctor]") {
  quick_host(gcc + R"(#define _OPENMP 201511\n)");
  compiler("nvcc", builds("exit 1"));
  CHECK_THAT(succeed({"doctor"}).output,
             support::contains("CUDA 13.0 compiles; there is no GPU to run on"));
}

TEST_CASE_METHOD(Surgery, "doctor wants SYCL to see an Intel GPU that is there", "[doctor]") {
  quick_host(gcc + R"(#define _OPENMP 201511\n)");
  compiler("nvcc", builds("exit 1"));
  set_oneapi_version("2025.3.2", "case \"$*\" in *-DNEEDS_GPU*) " +
                                     builds("echo SYCL shows no GPU; exit 1") + ";; *) " +
                                     builds("echo a kernel runs on the CPU") + ";; esac");
  CHECK_THAT(succeed({"doctor"}).output,
             support::contains("SYCL    ok      oneAPI 2025.3.2: a kernel runs on the CPU"));
  add_intel_gpu(1, "0BDA");
  CHECK_THAT(kokkosctl({"doctor"}).output,
             support::contains("SYCL    FAILED  oneAPI 2025.3.2 finds no driver for the GPU"));
}

TEST_CASE_METHOD(Surgery, "doctor explains the usual failures", "[doctor]") {
  quick_host(gcc);
  add_h100();
  std::string expected;
  SECTION("an old driver") {
    compiler("nvcc",
             builds("echo CUDA driver version is insufficient for CUDA runtime version; exit 1"));
    expected = "CUDA 13.0 is newer than the driver\n                Update the driver";
  }
  SECTION("a new host compiler") {
    compiler("nvcc",
             "echo '#error -- unsupported GNU version! gcc versions later than 13' >&2; exit 1");
    expected = "CUDA 13.0 refuses this host compiler\n                Set CXX to";
  }
  SECTION("an old card") {
    mock("nvidia-smi", "echo '7.0, 16384, 580.1, 0x1DB110DE, 00000000:00:01.0, Tesla V100'");
    expected = "CUDA 13.0 has dropped VOLTA70 (sm_70)\n                Install CUDA 12";
  }
  SECTION("something else") {
    compiler("nvcc", "echo 'the disk is full'; exit 1");
    expected = "exited with status 1\n                | the disk is full\n";
  }
  const Outcome outcome = kokkosctl({"doctor"});
  CHECK(outcome.status.code == 1);
  CHECK_THAT(outcome.output, support::contains(expected));
  CHECK_THAT(outcome.output, support::contains("OpenMP  FAILED  GCC 14.2.0 has no OpenMP\n"));
  CHECK(outcome.errors == "error: these do not work: OpenMP, CUDA\n");
}

}  // namespace kokkosctl
