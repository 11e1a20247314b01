// The whole job for real: an installed and moved kokkosctl builds the library, a project and the
// benchmarks. It is one test, so that the library is compiled once.
#include <nlohmann/json.hpp>

#include "sandbox.hpp"

namespace kokkosctl {

TEST_CASE_METHOD(Sandbox, "an installed kokkosctl makes, runs, tests and benchmarks",
                 "[installed]") {
  const auto must_run = [&](const Strings& command) {
    const Outcome outcome = run(command);
    INFO(outcome.output << outcome.errors);
    REQUIRE(outcome.status.succeeded());
  };
  must_run(
      {"cmake", "--install", binary_dir, "--component", "kokkosctl", "--prefix", path("first")});
  fs::rename(path("first"), path("prefix"));
  REQUIRE_FALSE(fs::is_symlink(path("prefix/share/kokkosctl/library")));
  variables["KOKKOSCTL_HOME"] = path("my store");
  variables["OMP_NUM_THREADS"] = "2";

  succeed({"new", "my solver"});
  folder /= "my solver";
  succeed({"build", "--backend=openmp", "--prefix", path("kokkos")});
  const std::string output = succeed({"run", "--", "1000"}).output;
  CHECK(output.starts_with("saxpy on OpenMP: 1000 elements in "));
  CHECK(output.ends_with("\nsum 10500.0: correct\n"));
  succeed({"test"});

  const std::string json = succeed({"bench", "--quick", "--json", "--backend=openmp"}).output;
  check_schema("report.json", json);
  const auto results = nlohmann::json::parse(json).at("results");
  CHECK(results.front().at("suite") == "stream");
  CHECK(results.back().at("suite") == "stencil");

  CHECK_THAT(succeed({"bench", "compile", "--quick", "--backend=openmp"}).output,
             support::contains("compile  particles"));

  fs::copy(source_dir / "tests/package/sample", path("work/with make"));
  folder = path("work/with make");
  write("work/with make/Makefile",
        "CXX := $(shell $(KOKKOSCTL) --cxx)\n"
        "CXXFLAGS := $(shell $(KOKKOSCTL) --cflags)\n"
        "LDLIBS := $(shell $(KOKKOSCTL) --libs)\n"
        "check: main.o kernels.o\n\t$(CXX) $^ $(LDLIBS) -o $@ && ./$@\n");
  must_run({"make", "KOKKOSCTL=../../prefix/bin/kokkosctl flags --backend=openmp"});

  // The same program, as a project that expects Kokkos in a submodule.
  write("work/with make/CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.22)\nproject(adopted CXX)\nadd_subdirectory(kokkos)\n"
        "add_executable(adopted main.cpp kernels.cpp)\n"
        "target_link_libraries(adopted Kokkos::kokkos)\n");
  CHECK(succeed({"init", "--backend=openmp"}).output.empty());
  CHECK_THAT(succeed({"run", "--under=env KOKKOS_PRINT_CONFIGURATION=1"}).output,
             support::contains("kokkosctl " KOKKOSCTL_VERSION) && support::contains("OpenMP: 2"));
  folder = path("work/my solver");

  // Plain CMake needs the prefix alone.
  fs::remove_all(path("prefix"));
  fs::remove_all(path("my store"));
  variables["Kokkos_ROOT"] = path("kokkos");
  if (!find_program("make")) variables["CMAKE_GENERATOR"] = "Ninja";
  must_run({"cmake", "--preset", "release"});
  must_run({"cmake", "--build", "--preset", "release"});
  must_run({"ctest", "--preset", "release"});
}

}  // namespace kokkosctl
