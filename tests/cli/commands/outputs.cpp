// What the files that a command is told to write may replace, and what they keep.
#include <csignal>

#include "sandbox.hpp"

namespace kokkosctl {
namespace {

struct WithFiles : MockedSandbox {
  WithFiles() {
    write("work/a.json", report);
    write("work/b.json", report);
    fs::copy_file(source_dir / "tests/fixtures/v1/profile.json", folder / "profile.json");
    fs::create_symlink(binary_dir / "tests/cli/profiled", path("mocks/profiled"));
  }

  /// In `script`, "$0" is kokkosctl.
  Outcome shell(const std::string& script) const {
    return run({"sh", "-c", script, path("prefix/bin/kokkosctl")});
  }

  const std::string report = read_file(source_dir / "tests/fixtures/v1/report.json");
};

}  // namespace

TEST_CASE_METHOD(WithFiles, "an output replaces no file of another kind", "[outputs]") {
  check_refusal(
      {"compare", "--html", "a.json", "b.json"}, 2,
      "error: --html would replace the report 'a.json'\nhint: Give --html another file.\n");
  check_refusal({"bench", "--output=profile.json"}, 2,
                "error: --output would replace the profile 'profile.json'\n"
                "hint: Give --output another file.\n");

  const std::string theirs =
      GENERATE("#!/bin/sh\n", "<!DOCTYPE html>", "a,b\n", R"({"schema": 1})");
  fs::permissions(write("work/app", theirs), fs::perms::owner_all);
  fs::create_symlink("app", folder / "link");
  write("work/p-rank1.json", theirs);
  for (const Strings& command : {Strings{"profile", "--output=app", "--", "./app"},
                                 {"profile", "--trace=link", "--", "profiled"},
                                 {"profile", "--output=p.json", "--", "profiled"},
                                 {"compare", "a.json", "--html=app"},
                                 {"compare", "a.json", "--csv=app"},
                                 {"bench", "--output=app"},
                                 {"bench", "--csv=link"}}) {
    const Outcome outcome = kokkosctl(command);
    CHECK(outcome.status.code == 2);
    CHECK_THAT(outcome.errors, support::contains(" would replace '"));
  }
  CHECK(read("work/app") == theirs);
  CHECK(read("work/a.json") == report);
}

TEST_CASE_METHOD(WithFiles, "an output replaces an empty or earlier one, and keeps its mode",
                 "[outputs]") {
  const Strings names{"page", "csv", "profile", "trace"};
  const auto mode = fs::perms::owner_read | fs::perms::owner_write;
  for (const auto& name : names) fs::permissions(write("work/" + name, ""), mode);
  for (int round = 0; round < 2; ++round) {
    succeed({"compare", "a.json", "--html=page", "--csv=csv"});
    succeed({"profile", "--output=profile", "--trace=trace", "--", "profiled"});
  }
  for (const auto& name : names) {
    CHECK_FALSE(fs::is_empty(folder / name));
    CHECK(fs::status(folder / name).permissions() == mode);
  }
}

TEST_CASE_METHOD(WithFiles, "an output that is a stream is added to", "[outputs]") {
  write("work/log", "earlier\n");
  const std::string script = GENERATE(
      R"("$0" compare a.json --csv /dev/stdout >>log)",
      R"("$0" compare a.json --csv /dev/fd/3 3>>log)", R"("$0" compare a.json --csv log >>log)",
      R"((echo earlier; "$0" compare a.json --csv /dev/stdout) >log)",
      R"("$0" profile --output /dev/stdout -- profiled >>log)");
  CHECK(shell(script + "; echo $? >>log").status.succeeded());
  const std::string log = read("work/log");
  CHECK(log.starts_with("earlier\n"));
  CHECK_THAT(log, support::contains("\nreport,backend,") || support::contains("\"kernels\": ["));
  CHECK(log.ends_with("\n0\n"));

  CHECK(shell(R"("$0" compare a.json --csv /dev/stdin <b.json)").status.code == 2);
  CHECK(read("work/b.json") == report);
}

TEST_CASE_METHOD(WithFiles, "a file that the program wrote is not replaced by its profile",
                 "[outputs]") {
  const Outcome outcome =
      kokkosctl({"profile", "--output=out.dat", "--", "sh", "-c", "echo 42 >out.dat; profiled"});
  CHECK(outcome.status.code == 2);
  CHECK(read("work/out.dat") == "42\n");
  succeed({"profile", "--show", "out-2.dat"});
}

TEST_CASE_METHOD(WithFiles, "Ctrl-C stops compare, and nothing is replaced", "[outputs]") {
  succeed({"compare", "a.json", "--html=page.html"});
  const std::string page = read("work/page.html");
  // The table fills the pipe, so the signal comes after the reports are read and before the page
  // is.
  std::string rows;
  for (int size = 1; size <= 5000; ++size) {
    rows += R"({"suite": "stream", "name": "copy", "variant": "kokkos", "precision": "double",
               "seconds": {"median": 1}, "bandwidth_gbs": 1, "valid": true, "size": )" +
            std::to_string(size) + (size < 5000 ? "}," : "}");
  }
  write("work/large.json", R"({"schema": 1, "results": [)" + rows + "]}");
  const Outcome outcome = shell(R"(mkfifo table
      (read -r line; kill -INT $$; cat >/dev/null) <table &
      exec "$0" compare large.json --html=page.html >table)");
  CHECK(outcome.status.signal == SIGINT);
  CHECK(outcome.errors.empty());
  CHECK(read("work/page.html") == page);
}

TEST_CASE_METHOD(WithFiles, "a child's failure is seen when SIGCHLD is ignored", "[outputs]") {
  const std::string ignoring = R"(exec env --ignore-signal=CHLD "$0" )";
  CHECK_THAT(shell(ignoring + "profile -- sh -c 'profiled; exit 3'").errors,
             support::contains("exited with status 3"));
  during_library_build("exit 1");
  CHECK_THAT(shell(ignoring + "build").errors, support::contains("building the library failed"));
}

}  // namespace kokkosctl
