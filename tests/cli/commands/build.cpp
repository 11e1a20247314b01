// kokkosctl build: what it asks of CMake, what it refuses, and the store under stress.
#include <csignal>

#include <nlohmann/json.hpp>

#include "sandbox.hpp"
#include "topologies.hpp"

namespace kokkosctl {
namespace {

/// The library's Kokkos options in a dry run, each without "-DKokkos_".
std::string planned(const MockedSandbox& box, Strings arguments) {
  arguments.insert(arguments.begin(), {"build", "--dry-run"});
  Strings options;
  for (const auto& word : split(box.succeed(arguments).output, ' ')) {
    if (word.starts_with("-DKokkos_")) options.push_back(word.substr(9, word.find("=ON") - 9));
  }
  return join(options, " ");
}

bool has_partial_entry(const MockedSandbox& box) {
  const auto entries = list_folder(box.path("store/library"));
  return std::any_of(entries.begin(), entries.end(), [](const fs::path& entry) {
    return entry.extension().string().starts_with(".partial");
  });
}

}  // namespace

TEST_CASE_METHOD(MockedSandbox, "flags become Kokkos's options", "[build]") {
  CHECK(planned(*this, {}) == "ENABLE_SERIAL ENABLE_OPENMP ARCH_NATIVE");
  CHECK(planned(*this, {"--backend=Threads", "--arch=znver2"}) ==
        "ENABLE_SERIAL ENABLE_THREADS ARCH_ZEN2");
  CHECK(planned(*this, {"--backend=hpx"}) == "ENABLE_SERIAL ENABLE_HPX ARCH_NATIVE");
  CHECK(planned(*this, {"--backend", "checked", "--debug"}) ==
        "ENABLE_SERIAL ENABLE_CHECKED ARCH_NATIVE ENABLE_DEBUG ENABLE_DEBUG_BOUNDS_CHECK");
  CHECK(planned(*this, {"--arch", "a100,sm_90"}) ==
        "ENABLE_SERIAL ENABLE_OPENMP ENABLE_CUDA ARCH_NATIVE ARCH_AMPERE80 ARCH_HOPPER90");
  CHECK(planned(*this, {"--topology",
                        write("node.xml", topology(zen3, pci_device(1, "0380 [1002:740f]")))}) ==
        "ENABLE_SERIAL ENABLE_OPENMP ENABLE_HIP ARCH_ZEN3 ARCH_AMD_GFX90A");

  add_h100();
  CHECK(planned(*this, {}) == "ENABLE_SERIAL ENABLE_OPENMP ENABLE_CUDA ARCH_NATIVE ARCH_HOPPER90");
  CHECK(planned(*this, {"--backend=serial"}) == "ENABLE_SERIAL ARCH_NATIVE");
  CHECK(planned(*this, {"--", "-D", "Kokkos_ENABLE_OPENMP=OFF"}) ==
        "ENABLE_SERIAL ENABLE_CUDA ARCH_NATIVE ARCH_HOPPER90 ENABLE_OPENMP=OFF");
  CHECK_FALSE(fs::exists(path("store")));
}

TEST_CASE_METHOD(MockedSandbox, "a request that makes no sense exits 2", "[build]") {
  check_refusal({"build", "--backend=cdua"}, 2,
                "error: unknown back end 'cdua'\nhint: Did you mean 'cuda'? Choose from: auto, "
                "serial, openmp, threads, cuda, hip, checked, hpx, sycl.\n");
  check_refusal({"build", "--arch=hoper90"}, 2,
                "error: unknown architecture 'hoper90'\nhint: Did you mean 'HOPPER90'? Give "
                "Kokkos's name (HOPPER90, ZEN3), the vendor's (sm_90, gfx90a), a card's (h100, "
                "mi250x) or 'native'.\n");
  check_refusal({"build", "--backend=hip", "--arch=h100"}, 2,
                "error: the hip back end cannot build for HOPPER90\n"
                "hint: Use --backend=cuda, or drop HOPPER90 from --arch.\n");
  check_refusal({"build", "--arch=zen2,zen3"}, 2,
                "error: --arch names two CPUs, ZEN2 and ZEN3\n"
                "hint: Keep the older one: its programs run on the newer one too.\n");
  check_refusal({"build", "--", "-DKokkos_ENABLE_CUDA=ON"}, 2,
                "error: kokkosctl sets Kokkos_ENABLE_CUDA itself\n"
                "hint: Use --backend in place of -DKokkos_ENABLE_CUDA=ON.\n");
  check_refusal({"build", "."}, 2,
                "error: there is no project in " + in_quotes(folder) +
                    ": it has no CMakeLists.txt\n"
                    "hint: Go to a project's folder, or start one with 'kokkosctl new NAME'.\n");
}

TEST_CASE_METHOD(MockedSandbox, "what the machine lacks is said before compiling", "[build]") {
  check_refusal({"build", "--backend=cuda"}, 1,
                "error: the cuda back end needs an NVIDIA GPU, and this machine shows none\n"
                "hint: To build without seeing the GPU, name it: 'kokkosctl build --backend=cuda "
                "--arch=h100'. To run on the CPU, use --backend=openmp.\n");
  check_refusal({"build", "--arch=v100"}, 1,
                "error: CUDA 13.0 has dropped VOLTA70 (sm_70)\n"
                "hint: Install CUDA 12, and put its nvcc on PATH or in CUDACXX.\n");
  CHECK_THAT(kokkosctl({"build", "--arch=power9"}).errors,
             support::contains("but the CPU to build for is ppc64le"));
  variables["CUDACXX"] = "absent";
  check_refusal({"build", "--arch=h100"}, 1,
                "error: the CUDA compiler 'absent' is missing or does not run\n"
                "hint: Install the CUDA toolkit, and put its nvcc on PATH or in CUDACXX.\n");
  variables["CXX"] = mock("no-openmp", R"(case "$*" in *omp.h*) exit 1;; esac; exec c++ "$@")");
  CHECK_THAT(kokkosctl({"build", "--backend=openmp"}).errors, support::contains("has no OpenMP\n"));
  variables["CXX"] = "absent";
  check_refusal({"build"}, 1,
                "error: the C++ compiler 'absent' is missing or cannot compile C++20\n"
                "hint: Install one ('sudo apt install g++'), or set CXX to the path of one.\n");
}

TEST_CASE_METHOD(MockedSandbox, "SYCL needs its compiler, and no GPU", "[build]") {
  check_refusal({"build", "--backend=sycl"}, 1,
                "error: the SYCL compiler 'absent' is missing or does not run\n"
                "hint: Install oneAPI, and put its icpx on PATH or in SYCLCXX.\n");
  set_oneapi_version("2025.3.2");
  CHECK_THAT(succeed({"build", "--backend=sycl"}).errors,
             support::contains("the library (sycl, ZEN3 (native))\n"));
  add_intel_gpu(1, "0BDA");
  CHECK_THAT(succeed({"build"}).errors,
             support::contains("the library (sycl, ZEN3 (native), INTEL_PVC)\n"));
}

TEST_CASE_METHOD(MockedSandbox, "the library is reused until what shaped it changes", "[build]") {
  const Strings build{"build", "--arch=h100"};
  succeed(build);
  CHECK_THAT(succeed(build).errors,
             support::contains("Reusing the library (cuda, ZEN3 (native), HOPPER90)\n"));
  REQUIRE(library_builds() == 1);

  SECTION("the sources") { write("prefix/share/kokkosctl/library/new.hpp", ""); }
  SECTION("the compiler") { variables["CXX"] = mock("other-c++", R"(exec c++ "$@")"); }
  SECTION("the GPU compiler") { set_cuda_version("13.1"); }
  SECTION("the flags") { variables["CXXFLAGS"] = "-g"; }
  succeed(build);
  CHECK(library_builds() == 2);
}

TEST_CASE_METHOD(MockedSandbox, "a failed build shows the error, keeps a log and no entry",
                 "[build]") {
  during_library_build("seq 100; echo 'view.cpp:7: error: no such type'; seq 200 300; exit 1");
  const Outcome outcome = kokkosctl({"build"});
  CHECK(outcome.status.code == 1);
  CHECK_THAT(outcome.errors, support::contains("error: building the library failed"));
  CHECK_THAT(outcome.errors, support::contains("\nview.cpp:7: error: no such type\n"));
  CHECK(split(outcome.errors, '\n').size() < 40);
  CHECK_THAT(read_file(split(word_after(outcome.errors, "The whole log is in"), '\'').at(0)),
             support::contains("\n300\n"));
  CHECK_FALSE(has_partial_entry(*this));

  during_library_build("");
  succeed({"build"});
  CHECK(library_builds() == 2);
}

TEST_CASE_METHOD(MockedSandbox, "eight builds at once compile the library once", "[build]") {
  during_library_build("sleep 0.5");
  CHECK(run({"sh", "-c", R"(seq 8 | xargs -P8 -I{} "$0" build)", path("prefix/bin/kokkosctl")})
            .status.succeeded());
  CHECK(library_builds() == 1);
}

TEST_CASE_METHOD(MockedSandbox, "a killed build leaves nothing that the next one trusts",
                 "[build]") {
  during_library_build(R"(kill -KILL $(cat "$SANDBOX/pid"); exit 1)");
  REQUIRE(kokkosctl({"build"}).status.signal == SIGKILL);
  REQUIRE(has_partial_entry(*this));

  during_library_build("");
  succeed({"build"});
  CHECK(library_builds() == 2);
}

TEST_CASE_METHOD(MockedSandbox, "Ctrl-C stops the compilers and clears up", "[build]") {
  const int signal = GENERATE(SIGINT, SIGTERM, SIGHUP, SIGQUIT);
  // The lock is free again only when the mock compiler has gone.
  during_library_build(R"(exec 9>"$SANDBOX/compiling"; flock 9; kill -)" + std::to_string(signal) +
                       R"( $(cat "$SANDBOX/pid"); exec sleep 60)");
  CHECK(kokkosctl({"build"}).status.signal == signal);
  CHECK(run({"flock", "--timeout", "20", path("compiling"), "true"}).status.succeeded());
  CHECK_FALSE(has_partial_entry(*this));
}

TEST_CASE_METHOD(MockedSandbox, "--prefix installs beside other files, but over no other Kokkos",
                 "[build]") {
  write("work/opt/include/mine.h", "mine");
  SECTION("ours is replaced") {
    succeed({"build", "--backend=openmp", "--prefix=opt"});
    succeed({"build", "--backend=serial", "--prefix=opt"});
    CHECK_THAT(read("work/opt/lib/cmake/Kokkos/KokkosConfig.cmake"),
               support::contains("DEVICES SERIAL)"));
  }
  SECTION("another is not") {
    write("work/opt/include/Kokkos_Core.hpp", "theirs");
    check_refusal({"build", "--prefix=opt"}, 2,
                  "error: " + in_quotes(path("work/opt")) +
                      " holds a Kokkos that kokkosctl did not install\n"
                      "hint: Name another --prefix, or remove that installation first.\n");
  }
  CHECK(read("work/opt/include/mine.h") == "mine");
}

TEST_CASE_METHOD(MockedSandbox, "progress and colour appear only on a terminal", "[build]") {
  const auto on_terminal = [&](const std::string& flag) {
    variables["TERM"] = "xterm";
    return run({"script", "-qec", R"("$SANDBOX/prefix/bin/kokkosctl" build )" + flag, "/dev/null"})
        .output;
  };
  CHECK_FALSE(contains(succeed({"build"}).errors, '\033'));

  const std::string coloured = on_terminal("--debug");
  CHECK_THAT(coloured, support::contains("\033[1;32m    Building\033[0m"));
  CHECK_THAT(coloured, support::contains("[========================] 100%"));

  variables["NO_COLOR"] = "1";
  CHECK_THAT(on_terminal("--backend=serial"), support::contains("    Building the library"));
}

TEST_CASE_METHOD(MockedSandbox, "a row in the table of back ends is all that build needs",
                 "[build]") {
  const fs::path share = path("prefix/share/kokkosctl/share");
  fs::remove(share);  // a link to the sources
  fs::copy(KOKKOSCTL_SOURCE_DIR "/share", share, fs::copy_options::recursive);
  auto table = nlohmann::json::parse(read_file(share / "backends.json"));
  table["backends"].push_back({{"name", "seventh"}, {"class", "Seventh"}, {"kind", "host"}});
  write_file(share / "backends.json", table.dump());
  CHECK(planned(*this, {"--backend=seventh"}) == "ENABLE_SERIAL ENABLE_SEVENTH ARCH_NATIVE");
}

}  // namespace kokkosctl
