// A project gets the library that was named, and keeps it for as long as it needs it.
#include "sandbox.hpp"

namespace kokkosctl {
namespace {

struct WithProject : MockedSandbox {
  WithProject() {
    succeed({"new", "heat", "--template=stand-in"});
    folder /= "heat";
    original = read_file(folder / "CMakeLists.txt");
    write("other/lib/cmake/Kokkos/KokkosConfig.cmake", "set(Kokkos_DEVICES OTHER)");
    write("other/include/Kokkos_Core.hpp", "");
    write("work/heat/kokkos/CMakeLists.txt",
          "set(Kokkos_DEVICES OTHER CACHE INTERNAL \"\")\nadd_library(kokkoscore core.cpp)");
    write("work/heat/kokkos/core.cpp", "");
  }

  void get_kokkos_by(const std::string& commands) const {
    const std::string usual = "find_package(Kokkos REQUIRED)";
    std::string text = original;
    write_file(folder / "CMakeLists.txt", text.replace(text.find(usual), usual.size(), commands));
  }

  bool keeps_library(const Strings& clean = {"clean"}) const {
    succeed(clean);
    return !succeed({"list"}).output.ends_with("is empty.\n");
  }

  std::string original;
  const Strings build{"build", "--backend=checked"};
};

}  // namespace

TEST_CASE_METHOD(WithProject, "a project that fetches Kokkos gets the named library", "[library]") {
  get_kokkos_by(R"(include(FetchContent)
      FetchContent_Declare(Kokkos SOURCE_DIR "${PROJECT_SOURCE_DIR}/kokkos")
      FetchContent_MakeAvailable(Kokkos))");
  succeed(build);
  CHECK(succeed({"run"}).output == "CHECKED+SERIAL Release\n");
}

TEST_CASE_METHOD(WithProject, "a project that takes another Kokkos is refused", "[library]") {
  const auto [commands, cause] = GENERATE(table<std::string, std::string>(
      {{"add_subdirectory(kokkos)", "builds a Kokkos of its own, in 'kokkos'"},
       {"find_package(Kokkos)\nadd_subdirectory(kokkos)", "builds a Kokkos of its own"},
       {"set(Kokkos_DIR $ENV{SANDBOX}/other/lib/cmake/Kokkos)\nfind_package(Kokkos)",
        "finds the Kokkos in "},
       {"find_package(Kokkos)\ninclude_directories($ENV{SANDBOX}/other/include)",
        "includes the Kokkos in "},
       {"", "does not call find_package(Kokkos)"}}));
  succeed(build);
  get_kokkos_by(commands);
  // The first finds it when the build configures the project again, and the second before the
  // build.
  for (const Strings& command : {Strings{"run"}, build}) {
    const Outcome outcome = kokkosctl(command);
    CHECK(outcome.status.code == 1);
    CHECK(outcome.output.empty());
    CHECK_THAT(outcome.errors,
               support::contains("heat would not get the checked library: it " + cause));
  }
  get_kokkos_by(
      "find_package(Kokkos QUIET)\nif(NOT Kokkos_FOUND)\nadd_subdirectory(kokkos)\nendif()");
  CHECK(succeed({"run"}).output == "CHECKED+SERIAL Release\n");
}

TEST_CASE_METHOD(WithProject, "build undoes what plain CMake did while the store was empty",
                 "[library]") {
  succeed(build);
  succeed({"clean", "--force"});
  variables["Kokkos_ROOT"] = path(GENERATE("other", "nowhere"));
  run({"cmake", "--build", "build/checked"});
  REQUIRE_THAT(read("work/heat/build/checked/CMakeCache.txt"),
               !support::contains("Kokkos_DIR:PATH=" + path("store").string()));
  succeed(build);
  CHECK(succeed({"run"}).output == "CHECKED+SERIAL Release\n");
}

TEST_CASE_METHOD(WithProject, "clean keeps a library for as long as a project uses it",
                 "[library]") {
  succeed(build);
  CHECK_THAT(succeed({"clean"}).errors,
             support::contains("for " + in_quotes(folder / "build/checked")));
  CHECK(run({"cmake", "--build", "build/checked"}).status.succeeded());

  SECTION("until it is built against another") {
    const Strings other{"build", "--backend=checked", "--arch=zen2"};
    get_kokkos_by("message(FATAL_ERROR typo)");
    CHECK(kokkosctl(other).status.code == 1);
    CHECK_THAT(succeed({"clean"}).errors, !support::contains("Removed"));
    get_kokkos_by("find_package(Kokkos)");
    succeed(other);
    CHECK_THAT(succeed({"clean"}).errors,
               support::contains("Removed") && support::contains("Kept"));
  }
  SECTION("until its build folder is gone") {
    fs::remove_all(folder / "build");
    CHECK_FALSE(keeps_library());
  }
  SECTION("or by force") { CHECK_FALSE(keeps_library({"clean", "--force"})); }
}

TEST_CASE_METHOD(WithProject, "clean keeps a shared library that a Makefile was told of",
                 "[library]") {
  succeed({"flags", "--libs"});
  CHECK_FALSE(keeps_library());
  succeed({"flags", "--libs", "--", "-DBUILD_SHARED_LIBS=ON"});
  CHECK(keeps_library());
  fs::remove_all(std::exchange(folder, path("work")));
  CHECK_FALSE(keeps_library());
}

TEST_CASE_METHOD(WithProject, "the library follows the contents of CMake scripts", "[library]") {
  const fs::path inner = write("inner.cmake", "set(GREETING 1 CACHE STRING \"\")\n");
  const std::string outer = "include(" + inner.string() + ")\n";
  write("work/heat/outer.cmake", outer);
  Strings command = build;
  append(command,
         GENERATE(Strings{"--", "-C", "outer.cmake"}, Strings{"--", "--toolchain=outer.cmake"}));
  succeed(command);
  write("work/heat/outer.cmake", outer);
  fs::create_directory(folder /= "elsewhere");
  CHECK(succeed({"run"}).output == "CHECKED+SERIAL Release1\n");
  CHECK(library_builds() == 1);

  write_file(inner, "set(GREETING 2 CACHE STRING \"\")\n");
  CHECK(succeed({"run"}).output == "CHECKED+SERIAL Release2\n");
  CHECK(library_builds() == 2);

  write("work/heat/outer.cmake", "set(Kokkos_ENABLE_CUDA ON CACHE BOOL \"\")\n");
  CHECK_THAT(kokkosctl({"run"}).errors,
             support::contains("sets Kokkos_ENABLE_CUDA to ON, but the back end is checked"));
}

TEST_CASE_METHOD(MockedSandbox, "the library follows the headers that it reads through CPATH",
                 "[library]") {
  const fs::path lists = "prefix/share/kokkosctl/library/CMakeLists.txt";
  write(lists, read(lists) + "enable_language(CXX)\nadd_library(core core.cpp)\n");
  write(lists.parent_path() / "core.cpp", "#include <site.h>\n#include <stddef.h>\n");
  variables["CPATH"] = write("my headers/site.h", "// one").parent_path();
  const auto builds_after = [&](const std::string& header, const std::string& text) {
    write("my headers/" + header, text);
    succeed({"build", "--backend=serial"});
    return library_builds();
  };
  CHECK(builds_after("site.h", "// one") == 1);
  CHECK(builds_after("site.h", "// one") == 1);
  CHECK(builds_after("unrelated.h", "") == 1);
  CHECK(builds_after("site.h", "// two") == 2);
  CHECK(builds_after("stddef.h", "") == 3);
  variables["CPATH"] += ":/nowhere";
  CHECK(builds_after("stddef.h", "") == 4);
}

}  // namespace kokkosctl
