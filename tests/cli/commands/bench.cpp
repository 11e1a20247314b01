// kokkosctl bench, over suites that print what the test tells them to.
#include <nlohmann/json.hpp>

#include "sandbox.hpp"

namespace kokkosctl {
namespace {

using Json = nlohmann::json;

struct WithSuites : MockedSandbox {
  WithSuites() { suites_do("result kokkos 90 true; result plain 100 true"); }

  /// Each suite announces two results. In `script`, "result VARIANT GBS VALID" prints one.
  void suites_do(const std::string& script) const {
    mock("run-suite", R"(suite=$1; [ "$2" = --list ] && exec echo 2
result() {
  printf '{"suite": "%s", "name": "triad", "variant": "%s", "precision": "double", "size": 1000,' "$suite" "$1"
  printf '"seconds": {"median": 0.002, "min": 0.001, "max": 0.003}, "bandwidth_gbs": %s,' "$2"
  printf '"valid": %s, "binding": "%s %s"}\n' "$3" "$OMP_PROC_BIND" "$OMP_PLACES"
}
)" + script);
  }

  Json report() const { return Json::parse(read("work/out/report.json")); }
};

}  // namespace

TEST_CASE_METHOD(WithSuites, "bench prints a table, and keeps every report", "[bench]") {
  CHECK(succeed({"bench"}).output ==
        "suite    name   precision  variant  size   median   GB/s  vs plain  check\n"
        "stream   triad  double     kokkos   1000  2.00 ms   90.0      0.90  ok\n"
        "stream   triad  double     plain    1000  2.00 ms  100.0            ok\n"
        "stencil  triad  double     kokkos   1000  2.00 ms   90.0      0.90  ok\n"
        "stencil  triad  double     plain    1000  2.00 ms  100.0            ok\n");
  succeed({"bench"});
  succeed({"bench"});
  CHECK(list_folder(folder).size() == 3);
  CHECK(library_builds() == 1);
}

TEST_CASE_METHOD(WithSuites, "bench builds only the suites that it lacks", "[bench]") {
  CHECK_THAT(succeed({"bench", "sort", "scan"}).errors,
             support::contains("(openmp): scan, sort\n"));
  CHECK_THAT(succeed({"bench", "sort", "reduce"}).errors, support::contains("(openmp): reduce\n"));
  CHECK_THAT(succeed({"bench", "scan", "reduce"}).errors, !support::contains("Building"));
}

TEST_CASE_METHOD(WithSuites, "the compile suite compiles anew each time, and runs the result",
                 "[bench]") {
  mock("compile-solver", R"(echo "ccache off: $CCACHE_DISABLE" >>"$SANDBOX/compiles")");
  mock("run-solver", "");
  check_schema("report.json",
               succeed({"bench", "all", "--json", "--output=out/report.json"}).output);
  CHECK(split(read("compiles"), '\n') == Strings(3, "ccache off: 1"));
  CHECK(report()["results"].size() == 17);
  const Json result = report()["results"].back();
  CHECK(result["variant"] == "lean");
  CHECK(result["samples"] == 3);
  CHECK(result["peak_memory_bytes"] > 1 << 20);

  mock("run-solver", "exit 1");
  const Outcome wrong = kokkosctl({"bench", "compile", "--quick"});
  CHECK(wrong.status.code == 1);
  CHECK_THAT(wrong.output, support::contains("WRONG"));
}

TEST_CASE_METHOD(WithSuites, "the report says how the suites were run", "[bench]") {
  suites_do(R"(echo "given $*"; result kokkos 90 true; result plain 100 true)");
  variables["OMP_PLACES"] = "cores";
  const Outcome outcome = succeed(
      {"bench", "STREAM", "--quick", "--json", "--output=out/report.json", "--", "--kokkos-x=1"});
  REQUIRE(outcome.output == read("work/out/report.json"));
  check_schema("report.json", outcome.output);

  const Json document = report();
  CHECK(document["build"]["backend"] == "openmp");
  CHECK(document["results"].size() == 2);
  CHECK(document["results"][0]["binding"] == "spread cores");
  CHECK(document["run"]["environment"] ==
        Json{{"OMP_PLACES", "cores"}, {"OMP_PROC_BIND", "spread"}});
  const std::string arguments = join(document["run"]["arguments"], " ");
  CHECK(arguments.starts_with("--cache-bytes 33554432 --memory-bytes "));
  CHECK(arguments.ends_with(" --quick --kokkos-x=1"));
  CHECK_THAT(outcome.errors, support::contains("given stream " + arguments + "\n"));
}

TEST_CASE_METHOD(WithSuites, "bench uses the GPU where there is one", "[bench]") {
  add_h100();
  succeed({"bench", "--output=out/report.json"});
  CHECK(report()["build"]["backend"] == "cuda");
  CHECK(report()["build"]["gpu_compiler"] == "CUDA 13.0");
  CHECK(report()["run"]["environment"].empty());
}

TEST_CASE_METHOD(WithSuites, "a wrong result is marked and exits 1", "[bench]") {
  suites_do("result kokkos 900 false; result plain 100 true; exit 1");
  const Outcome outcome = kokkosctl({"bench", "stream", "--output=out/report.json"});
  CHECK(outcome.status.code == 1);
  CHECK_THAT(outcome.output, support::contains("kokkos   1000  2.00 ms  900.0            WRONG\n"));
  CHECK_THAT(outcome.errors, support::contains("error: 1 result failed validation\n"));
  CHECK(report()["results"][0]["valid"] == false);
}

TEST_CASE_METHOD(WithSuites, "a suite that ends badly exits 1, and what it gave is kept",
                 "[bench]") {
  for (const auto& [ending, message] :
       Variables{{"kill -KILL $$", "bench_stream was ended by signal 9"},
                 {"exit 0", "bench_stream exited with status 0 after 1 of 2 results"},
                 {"echo '{\"suite\": 1'", "unreadable result"}}) {
    suites_do("result kokkos 90 true; " + ending);
    CHECK(kokkosctl({"bench", "--output=out/report.json"}).status.code == 1);
    CHECK(report()["results"].size() == 2);
    CHECK_THAT(report()["errors"].at(0).get<std::string>(), support::contains(message));
  }

  const Json earlier = report();
  suites_do("exit 1");
  CHECK(kokkosctl({"bench", "--output=out/report.json"}).status.code == 1);
  CHECK(report() == earlier);
}

TEST_CASE_METHOD(WithSuites, "--kokkos-root measures another installation as what it is",
                 "[bench]") {
  const auto install = [&](const std::string& devices) {
    write("work/theirs/lib64/cmake/Kokkos/KokkosConfig.cmake",
          "set(Kokkos_DEVICES " + devices + ")");
  };
  const Strings bench{"bench", "--kokkos-root=theirs", "--output=out/report.json"};
  install("SERIAL THREADS");
  succeed(bench);
  CHECK(report()["build"]["backend"] == "threads");
  CHECK(report()["build"]["library"] == "external");

  install("SERIAL");
  succeed(bench);
  CHECK(report()["build"]["backend"] == "serial");
  CHECK(library_builds() == 0);

  const Outcome mismatch = kokkosctl({"bench", "--kokkos-root=theirs", "--backend=openmp"});
  CHECK(mismatch.status.code == 2);
  CHECK_THAT(mismatch.errors, support::contains("runs on serial, not on openmp"));

  install("SERIAL THREADS CHECKED");
  CHECK_THAT(kokkosctl(bench).errors, support::contains("slow by design"));
}

TEST_CASE_METHOD(WithSuites, "bench refuses bad input before it builds", "[bench]") {
  check_refusal({"bench", "steam"}, 2,
                "error: unknown suite 'steam'\nhint: Did you mean 'stream'? Choose from: stream, "
                "stencil, latency, reduce, scan, sort, atomics, transfer, compile, all.\n");
  check_refusal({"bench", "--backend=checked"}, 2,
                "error: the checked back end is slow by design, so its timings would mean nothing\n"
                "hint: Use it to find mistakes, and measure another: --backend=openmp, say.\n");
  check_refusal({"bench", "--output=."}, 2,
                "error: '.' is a folder\nhint: Give --output the name of a file.\n");
  check_refusal(
      {"bench", "--output", write("file", "") / "report.json"}, 2,
      "error: " + in_quotes(path("file")) + " is not a folder\nhint: Name another place.\n");
  check_refusal({"bench", "--kokkos-root=."}, 2,
                "error: there is no Kokkos in " + in_quotes(folder) +
                    "\nhint: Give --kokkos-root the "
                    "prefix that holds lib/cmake/Kokkos/KokkosConfig.cmake.\n");
}

}  // namespace kokkosctl
