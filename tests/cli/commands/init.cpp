// kokkosctl init: each route to Kokkos is switched with no edit, and what we lack is listed.
#include "sandbox.hpp"

namespace kokkosctl {
namespace {

struct Existing : MockedSandbox {
  Existing() {
    folder /= "old code";
    add("src/CMakeLists.txt", "set(GREETING \" from src\" PARENT_SCOPE)\n");
  }

  void add(const fs::path& name, const std::string& text = "") const {
    write("work/old code" / name, text);
  }

  void add_copy(const fs::path& copy) const {
    add(copy / "CMakeLists.txt", "add_library(kokkoscore core.cpp)\n");
    add(copy / "core.cpp", "Kokkos::OnlyInTheCopy x;\n");
    add(copy / "core/src/Kokkos_Core.hpp");
  }

  void get_kokkos_by(const std::string& commands) const {
    const std::string usual = "find_package(Kokkos REQUIRED)";
    std::string text = read_file(source_dir / "tests/cli/stand_ins/project/CMakeLists.txt");
    add("CMakeLists.txt",
        text.replace(text.find(usual), usual.size(), commands + "\nadd_subdirectory(src)"));
  }

  void use_real_headers() const {
    const fs::path library = path("prefix/share/kokkosctl/library");
    fs::remove_all(library);
    fs::create_symlink(source_dir / "library", library);
  }
};

}  // namespace

TEST_CASE_METHOD(Existing, "init switches each route, and changes no tracked file", "[init]") {
  if (skips_without("git")) return;
  std::string found;
  SECTION("find_package") {
    get_kokkos_by("FIND_PACKAGE (Kokkos 4.0 REQUIRED)");
    found = "find_package of Kokkos, at CMakeLists.txt:5";
  }
  SECTION("FetchContent, under a name of its own") {
    get_kokkos_by(R"(include(FetchContent)
        FetchContent_Declare(backbone GIT_REPOSITORY "/absent/kokkos.git")
        FetchContent_MakeAvailable(backbone))");
    found = "FetchContent of backbone, at CMakeLists.txt:6";
  }
  SECTION("a submodule that is not checked out") {
    add(".gitmodules", "[submodule \"k\"]\r\n\turl = ../Kokkos.git\r\n\tpath = extern/core\r\n");
    get_kokkos_by("add_subdirectory(${PROJECT_SOURCE_DIR}/extern/core k EXCLUDE_FROM_ALL)");
    found = "a bundled Kokkos, in extern/core";
  }
  SECTION("a bundled copy") {
    add_copy("third party/kokkos-4.6");
    get_kokkos_by("add_subdirectory(\"third party/kokkos-4.6/\")");
    found = "a bundled Kokkos, in third party/kokkos-4.6";
  }
  REQUIRE(run({"sh", "-c", "git init -q && git add ."}).status.succeeded());

  const Outcome outcome = succeed({"init", "--backend=checked"});
  CHECK(outcome.errors.starts_with("       Found " + found + "\n        Read "));
  CHECK(outcome.output.empty());
  CHECK(library_builds() == 0);
  succeed({"build"});
  CHECK(succeed({"run"}).output == "CHECKED+SERIAL Release from src\n");
  CHECK(run({"git", "ls-files", "--modified", "--others", "--exclude-standard"}).output ==
        ".kokkosctl\n");
}

TEST_CASE_METHOD(Existing, "options that the project sets for its copy are warned of", "[init]") {
  add_copy("kokkos");
  write("prefix/share/kokkosctl/library/CMakeLists.txt",
        read("prefix/share/kokkosctl/library/CMakeLists.txt") +
            R"x(file(APPEND "${PROJECT_BINARY_DIR}/KokkosConfig.cmake" "
              set(Kokkos_ENABLE_HWLOC OFF)
              set(Kokkos_ENABLE_CUDA_LAMBDA OFF)"))x");
  get_kokkos_by(
      "set(Kokkos_ENABLE_HWLOC ON)\nset(Kokkos_ENABLE_CUDA_LAMBDA ON)\nadd_subdirectory(kokkos)");
  succeed({"init"});
  CHECK_THAT(succeed({"build"}).errors,
             support::contains("The project sets Kokkos_ENABLE_HWLOC=ON, but"));
}

TEST_CASE_METHOD(Existing, "init stores its flags, and never changes a file that is there",
                 "[init]") {
  get_kokkos_by("find_package(Kokkos)");
  check_refusal({"init", "--", "-DKokkos_ENABLE_HWLOCK=ON"}, 2,
                "error: unknown option 'Kokkos_ENABLE_HWLOCK'\n"
                "hint: Did you mean 'Kokkos_ENABLE_HWLOC'? docs/building.md lists the options.\n");
  add("site.cmake");
  folder = path("work");
  CHECK(kokkosctl({"init"}).status.code == 2);
  CHECK(succeed({"init", "old code", "--arch=h100", "--", "-D", R"(TITLE=a "b", #c\)",
                 "--toolchain", "old code/site.cmake"})
            .errors.ends_with("Next cd 'old code' && kokkosctl run\n"));
  folder /= "old code";
  const std::string stored = read_file(folder / ".kokkosctl");
  CHECK_THAT(stored, support::contains("\"CMAKE_TOOLCHAIN_FILE=site.cmake\""));
  CHECK_THAT(succeed({"build", "--dry-run"}).output,
             support::contains("HOPPER90") && support::contains(R"( '-DTITLE=a "b", #c\' )"));

  add_copy("kokkos");
  CHECK_THAT(succeed({"init"}).errors,
             support::contains("add \"kokkos\" to bundled in .kokkosctl\n"));
  CHECK(kokkosctl({"init", "--backend=serial"}).status.code == 2);
  CHECK(read_file(folder / ".kokkosctl") == stored);
}

TEST_CASE_METHOD(Existing, "init lists what the library lacks, with file and line", "[init]") {
  use_real_headers();
  add_copy("kokkos");
  add("build/CMakeCache.txt");
  add("build/generated.cpp", "Kokkos::OnlyInABuild x;\n");
  add("CMakeLists.txt", R"(#[[ set(Kokkos_ENABLE_MEMKIND ON) ]] # set(Kokkos_ENABLE_MEMKIND ON)
set(Kokkos_ENABLE_OPENACC OFF)
set(Kokkos_ENABLE_LIBQUADMATH ON CACHE BOOL "(quad")
option(Kokkos_ENABLE_DEBUG_BOUND_CHECK "A slip" ON)
list(APPEND flags -DKokkos_ARCH_Z80=ON -DKokkos_ARCH_AMPERE80=ON -DKokkos_ENABLE_TUNING=${tune})
add_compile_definitions(KOKKOS_FROM_CMAKE=1)
)");
  add("src/Kokkos_Mine.hpp", R"(namespace KE = ::Kokkos::Experimental;
namespace Kokkos::Mine { struct Own {}; }
enum { KOKKOS_FIRST, KOKKOS_SECOND };
#define KOKKOS_OWN(op) Kokkos::atomic_##op, Kokkos::op, \
  Kokkos::in_a_macro
)");
  add("src/main.cpp", R"source(#include <Kokkos_Core.hpp>
#include <std_algorithms/Kokkos_Copy.hpp>
#include "Kokkos_Mine.hpp"
#include <impl/Kokkos_Absent.hpp>
/* Kokkos::in_a_comment
 */ auto text = "Kokkos::in_a_string \" " R"x(" Kokkos::in_a_raw_one)x";  // Kokkos::either
int n = 1'000 + KOKKOS_FIRST + KOKKOS_FROM_CMAKE + KOKKOS_OWN(add) + Kokkos::Impl::absent(
    Kokkos::atomic_fetch_add, Kokkos::Iterate::Left, Kokkos::CudaSpace, Kokkos::sinf);
KOKKOS_INLINE_FUNCTION KOKKOS_ABSENT void f(KE::absent, KE::simd<float>, Kokkos::Mine::Own);
#ifdef KOKKOS_ENABLE_OPENACC
Kokkos::Experimental::OpenACC space = Kokkos::Impl::absent;
#else
Kokkos::Experimental::View<int> misplaced;
#endif
)source");
  CHECK(succeed({"init"}).output ==
        "CMakeLists.txt:3: no option Kokkos_ENABLE_LIBQUADMATH\n"
        "CMakeLists.txt:4: no option Kokkos_ENABLE_DEBUG_BOUND_CHECK. Did you mean "
        "'Kokkos_ENABLE_DEBUG_BOUNDS_CHECK'?\n"
        "CMakeLists.txt:5: no architecture Kokkos_ARCH_Z80\n"
        "CMakeLists.txt:5: no effect of the option Kokkos_ENABLE_TUNING\n"
        "src/Kokkos_Mine.hpp:5: no name Kokkos::in_a_macro\n"
        "src/main.cpp:4: no header impl/Kokkos_Absent.hpp\n"
        "src/main.cpp:7: no name Kokkos::Impl::absent (1 more use)\n"
        "src/main.cpp:9: no macro KOKKOS_ABSENT\n"
        "src/main.cpp:9: no name Kokkos::Experimental::absent\n"
        "src/main.cpp:11: no name Kokkos::Experimental::OpenACC (under #ifdef "
        "KOKKOS_ENABLE_OPENACC)\n"
        "src/main.cpp:13: no name Kokkos::Experimental::View (under the #else of #ifdef "
        "KOKKOS_ENABLE_OPENACC)\n");
  const Outcome all = succeed({"init", "-v"});
  CHECK_THAT(all.output,
             support::contains("\nsrc/main.cpp:11: no name Kokkos::Impl::absent (under #ifdef"));
  CHECK_THAT(all.errors, support::contains("2 source files: 11 gaps, 2 only under an #if\n"));
}

TEST_CASE_METHOD(Existing, "init follows a name that leaves out Kokkos::", "[init]") {
  use_real_headers();
  add("CMakeLists.txt");
  add("inside.hpp", R"(namespace Kokkos::Mine::Impl { struct Own {}; }
namespace Kokkos { Impl::Own a = Impl::inside; }
)");
  add("other.cpp", "Impl::of_another_library b;\n");
  add("using.cpp", R"(using namespace Kokkos;
namespace app::Experimental {}
auto c = Impl::used + Impl::throw_runtime_exception + Experimental::maybe_of_app;
)");
  CHECK(succeed({"init"}).output ==
        "inside.hpp:2: no name Kokkos::Impl::inside\n"
        "using.cpp:3: no name Kokkos::Impl::used\n");
}

TEST_CASE_METHOD(Existing, "init finds no gap in code that the library compiles", "[init]") {
  use_real_headers();
  add("CMakeLists.txt");
  for (const char* code : {"benchmarks", "templates", "tests/library"}) {
    fs::copy(source_dir / code, folder / fs::path(code).filename(), fs::copy_options::recursive);
  }
  for (const auto& line : split(succeed({"init"}).output, '\n')) {
    // The tests also reach into the library's own sources.
    CHECK_THAT(line, support::contains("no name Kokkos::detail::"));
  }
}

}  // namespace kokkosctl
