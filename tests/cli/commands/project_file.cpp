// .kokkosctl: what it chooses, the ways in which it may be written, and what is refused.
#include "sandbox.hpp"
#include "toolchain/cmake_files.hpp"
#include "toolchain/options.hpp"

namespace kokkosctl {
namespace {

constexpr const char* team_file = R"(requires = "0.1"
backend = "serial"
options = ["GREETING=!", "Kokkos_ENABLE_HWLOC=ON"]

[cluster]
backend = "cuda"
arch = ["zen2", "h100"]
debug = true
options = ["GREETING=?", "Kokkos_ENABLE_OPENMP=OFF"]
)";

struct WithFile : MockedSandbox {
  WithFile() {
    succeed({"new", "heat", "--template=stand-in"});
    folder /= "heat";
  }

  void set_file(const std::string& text) const { write_file(folder / ".kokkosctl", text); }

  std::string plan(Strings flags = {}) const {
    flags.insert(flags.begin(), {"build", "--dry-run"});
    return succeed(flags).output;
  }
};

}  // namespace

TEST_CASE_METHOD(WithFile, "a flag overrides a configuration, which overrides the top",
                 "[project_file]") {
  set_file(team_file);
  CHECK(succeed({"run"}).output == "SERIAL Release!\n");
  CHECK(succeed({"run", "--config=Cluster"}).output == "CUDA+SERIAL Debug?\n");
  CHECK(fs::exists(folder / "build/serial/heat"));
  CHECK(fs::exists(folder / "build/cluster-cuda-debug/heat"));
  CHECK_THAT(succeed({"flags", "--cflags", "--config=cluster"}).output,
             support::contains(" -DCUDA "));
  CHECK(library_builds() == 2);

  // What suits only the back end that is replaced goes with it.
  const std::string on_host = plan({"--config=cluster", "--backend=openmp", "--", "-DGREETING=."});
  CHECK_THAT(on_host, support::contains("openmp, ZEN2, debug\n") &&
                          support::contains(" -DKokkos_ENABLE_HWLOC=ON -DGREETING=.\n"));
  CHECK_THAT(plan({"--config=cluster", "--arch=mi250x"}),
             support::contains("hip, ZEN3 (native), AMD_GFX90A, debug\n"));
}

TEST_CASE_METHOD(WithFile, "run repeats the last build's flags over the file as it is now",
                 "[project_file]") {
  set_file("[laptop]\nbackend = serial\noptions = GREETING=1\n");
  succeed({"build", "--config=laptop", "--debug"});
  set_file("[laptop]\nbackend = threads\noptions = GREETING=2\n");
  CHECK(succeed({"run"}).output == "THREADS+SERIAL Debug2\n");
  set_file("");
  CHECK(succeed({"run"}).output == "OPENMP+SERIAL Release\n");

  // What was detected is kept, until the file chooses.
  succeed({"build"});
  add_h100();
  CHECK(succeed({"run"}).output == "OPENMP+SERIAL Release\n");
  set_file("arch = h100\n");
  CHECK(succeed({"run"}).output == "CUDA+OPENMP+SERIAL Release\n");
}

TEST_CASE_METHOD(WithFile, "a clone with an empty store builds what was committed",
                 "[project_file]") {
  if (skips_without("git")) return;
  write("work/heat/site.cmake", "set(GREETING \" from the site\")\n");
  write("work/heat/.gitignore", "/build/\n");
  set_file("[cluster]\narch = [zen2, a100]\noptions = CMAKE_TOOLCHAIN_FILE=site.cmake\n");
  const std::string first = succeed({"run", "--config=cluster"}).output;
  CHECK(first == "CUDA+OPENMP+SERIAL Release from the site\n");
  REQUIRE(run({"sh", "-c",
               "git init -q && git add . && git -c user.name=A -c user.email=a@example.org "
               "commit -qm first && git clone -q . ../clone"})
              .status.succeeded());

  fs::remove_all(std::exchange(folder, path("work/clone/elsewhere")));
  fs::create_directory(folder);
  variables["KOKKOSCTL_HOME"] = path("second store");
  const Outcome second = succeed({"run", "--config=cluster"});
  CHECK(second.output == first);
  CHECK_THAT(second.errors, support::contains("Building the library (cuda, ZEN2, AMPERE80)\n"));
}

TEST_CASE_METHOD(WithFile, "the file reads alike however it is saved or typed", "[project_file]") {
  set_file(team_file);
  const std::string clean = plan({"--config=cluster"});
  std::string windows = "\xEF\xBB\xBF";
  for (const char letter : std::string(team_file)) {
    windows += letter == '\n' ? "\r\n" : std::string(1, letter);
  }
  for (const std::string& text : Strings{
           windows,
           "# From an old Mac\r[cluster]\rarch =\u00A0[zen2,\u00A0h100]\rdebug = 1\roptions = "
           "Kokkos_ENABLE_HWLOC=ON, GREETING=?, Kokkos_ENABLE_OPENMP=OFF\r",
           "Requires=v0.1\nBACKEND=Serial\noptions=GREETING=!,kokkos_enable_hwloc=yes\n[CLUSTER]\n"
           "Backend=CUDA\narch=ZEN2, sm_90\ndebug=On\noptions=GREETING=?,KOKKOS_ENABLE_OPENMP=0",
           "; a comment\ntemplate = Zoë's [own], \"v2\"\n\n\t'options' = [  # another\n"
           "  # on a line\n  '-DKokkos_ENABLE_HWLOC:BOOL=ON',\n]\n[ \"cluster\" ]  # and here\n"
           "arch = 'zen2,h100'  # it's cuda\ndebug = \"true\"\n"
           "options = ['GREETING = ?'\n, \"Kokkos_ENABLE_OPENMP=OFF\"]\n"}) {
    INFO(text);
    set_file(text);
    CHECK(plan({"--config=cluster"}) == clean);
  }
}

TEST_CASE_METHOD(WithFile, "a value stays text", "[project_file]") {
  set_file(R"(options = ["A=x # y, \"z\" $HOME", 'B=c:\d', C=e#f, KOKKOS_IN_TREE=1]  # a comment)");
  CHECK(plan().ends_with(R"( '-DA=x # y, "z" $HOME' '-DB=c:\d' '-DC=e#f' -DKOKKOS_IN_TREE=1)"
                         "\n"));
}

TEST_CASE_METHOD(WithFile, "what is wrong in the file gets its line", "[project_file]") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"\nbakend = cuda", "2: unknown key 'bakend'\nhint: Did you mean 'backend'?"},
      {"[other]\nbackend = cdua", "2: unknown back end 'cdua'\nhint: Did you mean 'cuda'?"},
      {"arch = [zen2,\n hoper90]", "2: unknown architecture 'hoper90'\nhint: Did you mean"},
      {"backend = hip\narch = h100", "2: the hip back end cannot build for HOPPER90"},
      {"options = [A=1,\n Kokkos_ENABLE_DEBUG_BOUND_CHECK=ON]",
       "2: unknown option 'Kokkos_ENABLE_DEBUG_BOUND_CHECK'\n"
       "hint: Did you mean 'Kokkos_ENABLE_DEBUG_BOUNDS_CHECK'?"},
      {"options = Kokkos_BOUNDS_CHECK=ON",
       "1: unknown option 'Kokkos_BOUNDS_CHECK'\n"
       "hint: Did you mean 'Kokkos_ENABLE_DEBUG_BOUNDS_CHECK'?"},
      {"options = Kokos_ENABLE_HWLOC=ON", "1: unknown option 'Kokos_ENABLE_HWLOC'\nhint: Did you"},
      {"options = Kokkos_ENABLE_HWLOC=Of", "1: Kokkos_ENABLE_HWLOC is on or off, not 'Of'"},
      {"options = Kokkos_ENABLE_HWLOC", "1: the option 'Kokkos_ENABLE_HWLOC' is not NAME=VALUE"},
      {"options = Kokkos_ENABLE_CUDA=ON", "1: kokkosctl sets Kokkos_ENABLE_CUDA itself"},
      {"options = Kokkos_ARCH_ZEN3=ON",
       "1: kokkosctl sets Kokkos_ARCH_ZEN3 itself\nhint: Write: arch = \"ZEN3\""},
      {"options = Kokkos_ENABLE_MEMKIND=ON", "1: this implementation lacks Kokkos_ENABLE_MEMKIND"},
      {"backend = serial\n\nbackend = openmp", "3: backend was set on line 1"},
      {"backend = serial, openmp", "1: backend takes one value"},
      {"backend =  # later", "1: backend has an empty value"},
      {"options = A=1 B=2", "1: 'A=1 B=2' has a space"},
      {"backend: serial", "1: 'backend: serial' has no ="},
      {"backend = \"serial\nx = \"\"", "1: the \" is not closed"},
      {"backend = “serial”", "1: the quotes are typographic ones"},
      {R"(arch = "zen2" "h100")", "1: '\"h100\"' follows the end of a value"},
      {"arch = [\"zen2\",\n \"h100\"\n\n", "2: the list from line 1 needs a comma or ] here"},
      {"arch = [", "1: the list from line 1 needs a comma or ] here"},
      {"[cluster", "1: the heading has no ]"},
      {"[../up]", "1: '../up' cannot name a configuration"},
      {"[a]\n[A]", "2: [a] is there twice"},
      {"[a]\nrequires = 0.1", "2: requires is for the whole project"},
      {"requires = latest", "1: 'latest' is no version"}};
  for (const auto& [text, message] : cases) {
    INFO(text);
    set_file(text);
    const Outcome outcome = kokkosctl({"build"});
    CHECK(outcome.status.code == 2);
    CHECK_THAT(outcome.errors, support::contains("error: .kokkosctl:" + message));
  }
  CHECK_FALSE(fs::exists(folder / "build"));
}

TEST_CASE_METHOD(WithFile, "a project may need a newer kokkosctl, or lack a configuration",
                 "[project_file]") {
  CHECK_THAT(read("work/heat/.kokkosctl"),
             support::contains("\nrequires = \"" KOKKOSCTL_VERSION "\""));
  set_file("future = 1\nrequires = \"99.1\"\n");
  for (const char* command : {"build", "run", "test", "check"}) {
    check_refusal(
        {command}, 1,
        "error: .kokkosctl:2: the project needs kokkosctl 99.1, and this is " KOKKOSCTL_VERSION
        "\nhint: Install a newer one.\n");
  }
  set_file("[cluster]\n[laptop]\n");
  check_refusal({"run", "--config=clustr"}, 2,
                "error: unknown configuration 'clustr'\n"
                "hint: Did you mean 'cluster'? Choose from: cluster, laptop.\n");
}

TEST_CASE("share/options.json agrees with the library's CMake", "[project_file]") {
  const auto support_of = [](const std::string& name) {
    const auto option = find_option(name);
    return option ? option->support : Support::without_effect;
  };
  for (const auto& entry : read_cmake_cache(binary_dir)) {
    if (!entry.first.starts_with("Kokkos_ENABLE_")) continue;
    INFO(entry.first);
    CHECK(contains(std::vector{Support::backend, Support::supported}, support_of(entry.first)));
  }
  for (const auto& line : split(read_file(source_dir / "library/cmake/OtherOptions.cmake"), '\n')) {
    if (!line.starts_with("kokkosctl_refuse_option(")) continue;
    INFO(line);
    CHECK(support_of("Kokkos_ENABLE_" + word_after(line, "(")) == Support::refused);
  }
}

}  // namespace kokkosctl
