// The flags of everyday work: --debug, --sanitize, --target, -v and --under, and what a failure
// shows.
#include "sandbox.hpp"
#include "store/library_arguments.hpp"
#include "toolchain/first_error.hpp"

namespace kokkosctl {
namespace {

struct AtWork : MockedSandbox {
  AtWork() {
    succeed({"new", "heat", "--template=stand-in"});
    folder /= "heat";
  }

  void add_program(const std::string& name, const std::string& source) const {
    write_file(folder / (name + ".cpp"), source);
    const fs::path lists = folder / "CMakeLists.txt";
    write_file(lists, read_file(lists) + "add_executable(" + name + " " + name + ".cpp)\n");
  }
};

}  // namespace

TEST_CASE_METHOD(AtWork, "debug and release builds stand side by side", "[daily]") {
  succeed({"build", "--debug", "--", "-DGREETING=!"});
  succeed({"build", "--", "-DGREETING=?"});
  const auto built = fs::last_write_time(folder / "build/openmp-debug/heat");
  CHECK(succeed({"run", "--debug"}).output == "OPENMP+SERIAL Debug!\n");
  CHECK(succeed({"run"}).output == "OPENMP+SERIAL Release?\n");
  CHECK_THAT(succeed({"test", "--debug", "-v", "--", "-R", "passes"}).output,
             support::contains("OPENMP+SERIAL Debug!\n"));
  CHECK(fs::last_write_time(folder / "build/openmp-debug/heat") == built);

  write_file(folder / ".kokkosctl", "debug = true\n");
  CHECK(succeed({"run", "--release"}).output == "OPENMP+SERIAL Release?\n");
  succeed({"build", "--release"});
  CHECK(succeed({"run"}).output == "OPENMP+SERIAL Release\n");
}

TEST_CASE_METHOD(AtWork, "--sanitize stops a program at its mistake", "[daily]") {
  add_program("overrun", "int main(int n, char**) { int* a = new int[n]{}; return a[n] / 9999; }");
  const Outcome outcome = kokkosctl({"run", "--sanitize", "--target=overrun"});
  CHECK(outcome.status.code == 1);
  CHECK_THAT(outcome.errors, support::contains("build/openmp-address-undefined/overrun\n") &&
                                 support::contains("overrun.cpp:1"));

  variables["CXXFLAGS"] = "-DMINE";
  write_file(folder / ".kokkosctl", "backend = threads\nsanitize = thread\n");
  CHECK_THAT(succeed({"build", "--dry-run"}).output,
             support::contains("'-DCMAKE_CXX_FLAGS=-DMINE -fsanitize=thread "));
  CHECK_THAT(succeed({"flags", "--libs"}).output, support::contains(" -fsanitize=thread "));
  CHECK_THAT(succeed({"build", "--dry-run", "--sanitize=none"}).output,
             support::contains("/build/threads\n"));
  for (const auto& [flag, message] : Variables{{"--sanitize=adress", "Did you mean 'address'?"},
                                               {"--sanitize=thread,address", "do not go together"},
                                               {"--backend=openmp", "Add --backend=threads."},
                                               {"--arch=h100", "do not work with a GPU's"}}) {
    const Outcome refusal = kokkosctl({"build", flag});
    CHECK(refusal.status.code == 2);
    CHECK_THAT(refusal.errors, support::contains(message));
  }
}

TEST_CASE_METHOD(AtWork, "--target builds one target, and tests only that", "[daily]") {
  succeed({"build", "--target=another"});
  CHECK_FALSE(fs::exists(folder / "build/openmp/heat"));

  add_program("broken", "no program");
  add_program("added", "int main() {}");
  write_file(folder / "CMakeLists.txt",
             read_file(folder / "CMakeLists.txt") +
                 "add_test(NAME wrapped COMMAND env $<TARGET_FILE:added>)\n");
  CHECK_THAT(succeed({"test", "--target=added"}).output,
             support::contains("wrapped") && support::contains(" out of 1\n"));
  CHECK(succeed({"run", "--target=heat"}).output == "OPENMP+SERIAL Release\n");
  CHECK_THAT(kokkosctl({"test", "--target=another"}).errors,
             support::contains("error: no test runs another\n"));
  CHECK_THAT(kokkosctl({"build", "--target=heta"}).errors,
             support::contains("unknown target 'heta'\nhint: Did you mean 'heat'?"));
}

TEST_CASE_METHOD(AtWork, "-v shows the commands, and a failure its first error", "[daily]") {
  CHECK_THAT(succeed({"build", "-v"}).errors,
             support::contains(" cmake -S ") && support::contains(" -O3 "));

  std::string source;
  for (int count = 0; count < 20; ++count) source += "#warning error: this is none\n";
  add_program("broken", source +
                            "template <class T> void f(T t) { t.first_mistake(); }\n"
                            "void g() { f(1); }\n");
  const Outcome outcome = kokkosctl({"build"});
  CHECK(outcome.status.code == 1);
  CHECK_THAT(outcome.errors, support::contains("broken.cpp:21:") &&
                                 support::contains("broken.cpp:22:") &&
                                 !support::contains("this is none"));
}

TEST_CASE("the first error is told from the warnings around it", "[daily]") {
  const Strings warning{"In file included from a.cpp:1:", "a.hpp:3:7: warning: error: unused",
                        "    3 |   int error = 0;  // error: none"};
  for (const Strings& error : std::vector<Strings>{
           {"b.cpp: In function 'int main()':", "b.cpp:4:2: error: no x", "    4 | x;"},
           {"b.cpp(4): error: identifier \"x\" is undefined"},
           {"b.cpp:1:10: fatal error: hdf5.h: No such file or directory"},
           {"/usr/bin/ld: b.o: in function `main':",
            "b.cpp:(.text+0x5): undefined reference to `f'",
            "collect2: error: ld returned 1 exit status"},
           {"CMake Error at CMakeLists.txt:3 (find_package):", "  Could not find HDF5"}}) {
    Strings lines = warning;
    append(lines, error);
    append(lines, warning);
    CHECK(first_error(lines) == join(error, "\n"));
  }
  CHECK(first_error({"Killed"}) == "Killed");
}

TEST_CASE_METHOD(AtWork, "run --under gives a tool the program and its arguments", "[daily]") {
  const std::string program = folder / "build/openmp/heat";
  for (const char* tool : {"gdb", "tracer"}) mock(tool, R"(printf '<%s>' "$@"; exit 7)");
  CHECK(kokkosctl({"run", "--under=gdb -ex 'break main'", "--", "-x"}).output ==
        "<-ex><break main><--args><" + program + "><-x>\n");
  const Outcome outcome = kokkosctl({"run", R"(--under=tracer $HOME; "it's" '')"});
  CHECK(outcome.output == "<$HOME;><it's><><" + program + ">\n");
  CHECK(outcome.status.code == 7);

  mock("launch", R"(echo launch "$@")");
  CHECK(succeed({"run", "--ranks=2", "--launcher=launch", "--under=tracer"}).output ==
        "launch -n 2 " + path("mocks/tracer").string() + " " + program + "\n");
  for (const char* wrong : {"--under=absent", "--under=gdb 'open", "--under= "}) {
    CHECK(kokkosctl({"run", wrong}).status.code == 2);
  }
}

TEST_CASE_METHOD(MockedSandbox, "a project's own paths and warnings cost no new library",
                 "[daily]") {
  succeed({"build"});
  succeed({"build", "--", "-DCMAKE_PREFIX_PATH=/opt/hdf5", "-DCMAKE_CXX_FLAGS=-Wall -Werror",
           "-DCMAKE_C_FLAGS=-O1", "-DKokkosFFT_ENABLE_TESTS=ON", "-DKOKKOS_APP_MODE=fast"});
  variables["CXXFLAGS"] = "-Wextra -pedantic";
  succeed({"build"});
  CHECK(library_builds() == 1);

  succeed({"build", "--", "-DCMAKE_CXX_FLAGS=-Wall -ffast-math"});
  succeed({"build", "--", "-DCMAKE_CXX_FLAGS=-ffast-math"});
  CHECK(library_builds() == 2);
  for (const char* paths : {"-DCMAKE_PREFIX_PATH=/one", "-DCMAKE_PREFIX_PATH=/two"}) {
    succeed({"build", "--", "-DKokkos_ENABLE_HWLOC=ON", paths});
  }
  CHECK(library_builds() == 4);
  CHECK(without_warnings("-Wall -Wl,-z,now -Xcompiler -Wshadow -Wp,-DA -w") ==
        "-Wl,-z,now -Xcompiler -Wshadow -Wp,-DA");
}

}  // namespace kokkosctl
