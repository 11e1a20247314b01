// kokkosctl new.
#include "sandbox.hpp"
#include "scaffold/scaffold.hpp"

namespace kokkosctl {

TEST_CASE_METHOD(MockedSandbox, "new makes a whole project and says what to type", "[new]") {
  CHECK(succeed({"new", "codes/heat"}).errors ==
        "     Created codes/heat from the saxpy template\n"
        "        Next cd codes/heat && kokkosctl run\n");
  CHECK(list_files(folder / "codes/heat") ==
        std::vector<fs::path>{".gitignore", ".kokkosctl", "CMakeLists.txt", "CMakePresets.json",
                              "README.md", "src/main.cpp", "src/saxpy.cpp", "src/saxpy.hpp",
                              "tests/saxpy_test.cpp"});
  CHECK(list_folder(folder / "codes").size() == 1);
  CHECK_THAT(read("work/codes/heat/CMakeLists.txt"),
             support::contains("project(heat LANGUAGES CXX)"));
}

TEST_CASE_METHOD(MockedSandbox, "new lists the templates", "[new]") {
  CHECK(succeed({"new", "--list"}).output ==
        "saxpy     Computes y = a x + y and a sum on a CPU or a GPU, with a test.\n"
        "stand-in  A stand-in for a template.\n");
}

TEST_CASE_METHOD(MockedSandbox, "new fills an empty folder, under a shell that stands in it",
                 "[new]") {
  const Outcome outcome =
      run({"sh", "-c", R"("$0" new . && cat README.md)", path("prefix/bin/kokkosctl")});
  CHECK(outcome.output.starts_with("# work\n"));
  CHECK(list_folder(folder).size() == 7);
}

TEST_CASE_METHOD(MockedSandbox, "a name stays text", "[new]") {
  const std::string name = "Zoë's my_project) ${HOME} #1";
  succeed({"new", name});
  CHECK(read_file(folder / name / "README.md").starts_with("# " + name + "\n"));
  CHECK_THAT(read_file(folder / name / "CMakeLists.txt"),
             support::contains("project(Zo_s_my_project_HOME_1 LANGUAGES"));
}

TEST_CASE("a project's identifier is one that CMake accepts", "[new]") {
  CHECK(identifier_for("heat-2d") == "heat-2d");
  CHECK(identifier_for("--heat") == "heat");
  CHECK(identifier_for("test") == "test_app");
  CHECK(identifier_for("热") == "app");
}

TEST_CASE_METHOD(MockedSandbox, "new overwrites nothing and refuses what cannot work", "[new]") {
  write("work/taken/README.md", "mine");
  for (const char* name : {"taken", "taken/README.md"}) {
    check_refusal({"new", name}, 2,
                  "error: " + in_quotes(folder / name) +
                      " exists and is not an empty folder\n"
                      "hint: Choose another name. Nothing was changed.\n");
  }
  CHECK(read("work/taken/README.md") == "mine");
  check_refusal({"new", "x", "--template", "saxby"}, 2,
                "error: unknown template 'saxby'\n"
                "hint: Did you mean 'saxpy'? Choose from: saxpy, stand-in.\n");
  check_refusal({"new"}, 2,
                "error: the project needs a name\nhint: For example: 'kokkosctl new my-solver'.\n");
  check_refusal({"new", "a;b"}, 2,
                "error: CMake cannot build in " + in_quotes(folder / "a;b") +
                    "\n"
                    "hint: Choose a path without ; \\ \" | $( $< or control characters.\n");
}

TEST_CASE_METHOD(MockedSandbox, "a project that cannot be written whole does not appear", "[new]") {
  const Outcome outcome = run({"sh", "-c", R"(trap '' XFSZ; ulimit -f 1; exec "$0" new heat)",
                               path("prefix/bin/kokkosctl")});
  CHECK(outcome.status.code == 1);
  CHECK_THAT(outcome.errors, support::contains("File too large"));
  CHECK(list_folder(folder).empty());
}

}  // namespace kokkosctl
