// What the bootstrap script asks of apt, CMake and kokkosctl, all of which are mocks here.
#include "sandbox.hpp"

namespace kokkosctl {
namespace {

struct Checkout : Sandbox {
  Checkout() {
    fs::copy_file(source_dir / "bootstrap", script);
    lacks("");
    for (const char* program : {"apt-get", "ctest", "jsonschema"}) mock(program, record);
    mock("sudo", R"(exec "$@")");
    // Only the probe for packages gets to the real CMake.
    mock("cmake",
         R"(case "$*" in *-DPURPOSE=*) PATH=${PATH#*:} exec cmake "$@";; esac; )" + record);
    fs::create_directories(path("build/bootstrap/bin"));
    fs::copy_file(mock("kokkosctl", record + "; echo answer"),
                  path("build/bootstrap/bin/kokkosctl"));
  }

  void lacks(const std::string& packages) const {
    write("cli/Dependencies.cmake",
          "set(missing_packages " + packages + ")\nset(Catch2_DIR " + path("cli").string() + ")");
    write("cli/Catch2Config.cmake", "");
  }

  const fs::path script = path("bootstrap");
  const std::string record = R"(echo "${0##*/} $*" >>"$SANDBOX/calls")";
};

}  // namespace

TEST_CASE_METHOD(Checkout, "bootstrap runs the main job, without apt if nothing is missing",
                 "[bootstrap]") {
  const Outcome outcome = run({script});
  CHECK(outcome.status.succeeded());
  CHECK(read("calls").starts_with("cmake -S "));
  CHECK(read("calls").ends_with("kokkosctl detect\nkokkosctl bench stream stencil\n"));
  CHECK_THAT(outcome.errors,
             support::contains("kokkosctl is " + path("build/bootstrap/bin/kokkosctl").string()));
}

TEST_CASE_METHOD(Checkout, "bootstrap installs only what is missing", "[bootstrap]") {
  lacks("libhwloc-dev");
  CHECK(run({script, "test", "-R", "cli"}).status.succeeded());
  CHECK(read("calls") ==
        "apt-get update -qq\n"
        "apt-get install -y -qq --no-install-recommends libhwloc-dev\n"
        "cmake --preset default --log-level=WARNING\n"
        "cmake --build --preset default\n"
        "ctest --preset default -R cli\n");

  mock("apt-get", "exit 100");
  const Outcome failure = run({script});
  CHECK(failure.status.code == 1);
  CHECK(failure.errors.ends_with("run ./bootstrap again: libhwloc-dev\n"));
}

TEST_CASE_METHOD(Checkout, "bootstrap installs kokkosctl, or passes its arguments on",
                 "[bootstrap]") {
  CHECK(run({script, "install", "my tools"}).status.succeeded());
  CHECK(read("calls").ends_with("--component kokkosctl --prefix " + path("work/my tools").string() +
                                "\n"));
  CHECK(run({script, "detect", "--json"}).output == "answer\n");
  CHECK(read("calls").ends_with("kokkosctl detect --json\n"));
}

}  // namespace kokkosctl
