// kokkosctl new.
#include "sandbox.hpp"
#include "scaffold/names.hpp"

namespace kokkosctl {

TEST_CASE_METHOD(MockedSandbox, "new makes a whole project and says what to type", "[new]") {
  CHECK(succeed({"new", "codes/heat"}).errors ==
        "     Created codes/heat from the saxpy template\n"
        "        Next cd codes/heat && kokkosctl run\n");
  CHECK(list_files(folder / "codes/heat") ==
        std::vector<fs::path>{".github/workflows/ci.yml", ".gitignore", ".kokkosctl",
                              "CMakeLists.txt", "CMakePresets.json", "README.md", "src/main.cpp",
                              "src/saxpy.cpp", "src/saxpy.hpp", "tests/saxpy_test.cpp"});
  CHECK(list_folder(folder / "codes").size() == 1);
  CHECK_THAT(read("work/codes/heat/CMakeLists.txt"),
             support::contains("project(heat LANGUAGES C CXX)"));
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
  CHECK(list_folder(folder).size() == 8);
}

TEST_CASE_METHOD(MockedSandbox, "a name stays text", "[new]") {
  const std::string name = "Zoë's my_project) $HOME #1";
  succeed({"new", name});
  CHECK(read_file(folder / name / "README.md").starts_with("# " + name + "\n"));
  CHECK_THAT(read_file(folder / name / "CMakeLists.txt"),
             support::contains("project(Zo_s_my_project_HOME_1 LANGUAGES"));
}

TEST_CASE("a project's identifier is one that CMake accepts", "[new]") {
  CHECK(identifier_for("heat-2d") == "heat-2d");
  CHECK(identifier_for("--heat") == "heat");
  CHECK(identifier_for("test") == "test_app");
  CHECK(identifier_for("Kokkos") == "Kokkos_app");
  CHECK(identifier_for("热") == "app");
}

TEST_CASE("a project's namespace is one that C++ accepts", "[new]") {
  CHECK(namespace_for("heat-2d") == "heat_2d");
  CHECK(namespace_for("2d heat") == "lib2d_heat");
  CHECK(namespace_for("union") == "libunion");
  CHECK(namespace_for("random") == "librandom");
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
  check_refusal({"new", "two\nlines"}, 2,
                "error: the name 'two?lines' has a control character\n"
                "hint: Choose another name. Nothing was changed.\n");
}

TEST_CASE_METHOD(MockedSandbox, "a project that cannot be written whole does not appear", "[new]") {
  const char* name = GENERATE("heat", "codes/heat", ".");
  const Outcome outcome = run({"sh", "-c", R"(trap '' XFSZ; ulimit -f 1; exec "$0" new "$1")",
                               path("prefix/bin/kokkosctl"), name});
  CHECK(outcome.status.code == 1);
  CHECK_THAT(outcome.errors, support::contains("File too large"));
  CHECK(list_folder(folder).empty());
}

TEST_CASE_METHOD(MockedSandbox, "new names what a killed one left in the folder", "[new]") {
  write("work/.kokkosctl-new-1/README.md", "");
  CHECK_THAT(kokkosctl({"new", "."}).errors,
             support::contains("left " + in_quotes(folder / ".kokkosctl-new-1")));
}

TEST_CASE_METHOD(MockedSandbox, "of several that make one project at once, one does", "[new]") {
  const Outcome outcome =
      run({"sh", "-c", R"(for i in 1 2 3 4; do ("$0" new heat; echo $?) & done | sort)",
           path("prefix/bin/kokkosctl")});
  CHECK(outcome.output == "0\n2\n2\n2\n");
  CHECK(list_folder(folder).size() == 1);
  CHECK(list_folder(folder / "heat").size() == 8);
}

namespace {

struct WithOwnTemplate : MockedSandbox {
  WithOwnTemplate() { write("Zoë's own/CMakeLists.txt", "project(my_project)\n"); }

  fs::path add(const fs::path& name, const std::string& contents = "") const {
    return write("Zoë's own" / name, contents);
  }
  Outcome make(const std::string& name) const { return succeed({"new", name, "--template", own}); }

  fs::path own = path("Zoë's own");
};

}  // namespace

TEST_CASE_METHOD(WithOwnTemplate, "a user's template gets the name, and keeps its bytes", "[new]") {
  const std::string binary("my_project\0\r\n\xFF", 14);
  const std::string large = "my_project" + std::string(17 << 20, 'x');
  add("include/my_project/my_project.hpp", "\xEF\xBB\xBFmy_namespace MY_PROJECT_H\r\n\xE9");
  add("mesh.bin", binary);
  add("mesh.txt", large);
  add("notes.txt", std::string("\xFF\xFEm\0", 4));
  add("README.md", "# My Project");
  add("about.cmake", "message(My Project)");

  CHECK_THAT(make("heat-2d (#1)").errors, support::contains("notes.txt' is in UTF-16"));
  folder /= "heat-2d (#1)";
  CHECK(read_file(folder / "include/heat-2d_1/heat-2d_1.hpp") ==
        "\xEF\xBB\xBFheat_2d_1 HEAT_2D_1_H\r\n\xE9");
  CHECK(read_file(folder / "mesh.bin") == binary);
  CHECK((read_file(folder / "mesh.txt") == large));
  CHECK(read_file(folder / "README.md") == "# heat-2d (#1)");
  CHECK(read_file(folder / "about.cmake") == "message(heat-2d_1)");
}

TEST_CASE_METHOD(WithOwnTemplate, "programs, links and empty folders are copied as such", "[new]") {
  fs::permissions(add("job.sh", "#!/bin/sh\necho my_project"), fs::perms{0500});
  fs::permissions(add("token"), fs::perms{0600});
  add("src/my_project.cpp");
  fs::create_directory(own / "output");
  fs::permissions(own / "output", fs::perms{0700});
  fs::create_symlink("src/my_project.cpp", own / "relative");
  fs::create_symlink(own / "job.sh", own / "src/absolute");
  fs::create_symlink("../my_project-data", own / "outside");
  fs::create_symlink("loop", own / "loop");
  fs::create_symlink("..", own / "src/top");

  make("heat");
  folder /= "heat";
  CHECK(run({"./job.sh"}).output == "heat\n");
  const auto has = [&](const char* file, fs::perms permission) {
    return (fs::status(folder / file).permissions() & permission) == permission;
  };
  CHECK(has("job.sh", fs::perms::owner_write));
  CHECK_FALSE(has("CMakeLists.txt", fs::perms::owner_exec));
  CHECK(fs::is_directory(folder / "output"));
  for (const char* secret : {"token", "output"}) {
    CHECK_FALSE((has(secret, fs::perms::group_read) || has(secret, fs::perms::others_read)));
  }
  CHECK(fs::read_symlink(folder / "relative") == "src/heat.cpp");
  CHECK(fs::read_symlink(folder / "src/absolute") == "../job.sh");
  CHECK(fs::read_symlink(folder / "outside") == path("my_project-data"));
  CHECK(fs::read_symlink(folder / "loop") == "loop");
  CHECK(fs::equivalent(folder / "src/top", folder));
}

TEST_CASE_METHOD(WithOwnTemplate, "a template's history and builds stay behind", "[new]") {
  for (const char* file : {".git/HEAD", "build/openmp/a.o", "out/CMakeCache.txt", "extern/.git",
                           "extern/build/rules.cmake", ".kokkosctl"}) {
    add(file);
  }
  REQUIRE(run({"mkfifo", own / "pipe"}).status.succeeded());
  CHECK(make("heat").errors ==
        "     Created heat from the Zoë's own template\n"
        "    Left out .git, build, extern/.git, out, pipe\n"
        "        Next cd heat && kokkosctl run\n");
  CHECK(list_files(folder / "heat") ==
        std::vector<fs::path>{".kokkosctl", "CMakeLists.txt", "extern/build/rules.cmake"});
}

TEST_CASE_METHOD(WithOwnTemplate, "a template's own .kokkosctl comes along", "[new]") {
  add(".kokkosctl", "options = [\"MY_PROJECT_FAST=ON\"]\n");
  make("heat");
  CHECK(read("work/heat/.kokkosctl") == "options = [\"HEAT_FAST=ON\"]\n");
}

TEST_CASE_METHOD(WithOwnTemplate, "a project may be made inside its template", "[new]") {
  folder = own;
  fs::create_directory(own / "first");
  for (const char* name : {"first", "second"}) {
    succeed({"new", name, "--template=."});
    CHECK(list_folder(own / name) ==
          std::vector{own / name / ".kokkosctl", own / name / "CMakeLists.txt"});
  }
}

TEST_CASE_METHOD(MockedSandbox, "our template's name wins over a folder's", "[new]") {
  write("work/saxpy/Makefile", "all:\n");
  succeed({"new", "ours", "--template=saxpy"});
  CHECK(fs::exists(folder / "ours/src/saxpy.cpp"));
  CHECK(succeed({"new", "mine", "--template=./saxpy"}).errors ==
        "     Created mine from the saxpy template\n"
        "warning: the template has no 'my_project' to replace, so the project keeps its names\n"
        "        Next cd mine && make\n");
}

TEST_CASE_METHOD(WithOwnTemplate, "what is no template is refused", "[new]") {
  check_refusal({"new", "heat", "--template=./absent"}, 2,
                "error: the template './absent' is not a folder\n"
                "hint: Name a folder that holds a project, or one of 'kokkosctl new --list'.\n");
  check_refusal({"new", "heat", "--template=."}, 2,
                "error: " + in_quotes(folder) +
                    " is no template: it has no CMakeLists.txt or Makefile\n"
                    "hint: Name the top folder of a project.\n");
  add("heat.cpp");
  add("my_project.cpp");
  check_refusal({"new", "heat", "--template", own}, 2,
                "error: the template's 'heat.cpp' and 'my_project.cpp' would both become "
                "'heat.cpp'\nhint: Choose another name for the project.\n");
}

}  // namespace kokkosctl
