// kokkosctl bench, over suites that print what the test tells them to.
#include <sched.h>

#include <nlohmann/json.hpp>

#include "bench/conditions.hpp"
#include "sandbox.hpp"

namespace kokkosctl {
namespace {

using Json = nlohmann::json;

struct WithSuites : MockedSandbox {
  WithSuites() { suites_do("result kokkos 90 true; result plain 100 true"); }

  /// Each suite announces two results. In `script`, "result VARIANT GBS VALID" prints one. Its time
  /// is 2 ms on any number of threads or ranks.
  void suites_do(const std::string& script) const {
    mock("run-suite", R"(suite=${1%_mpi}; [ "$2" = --list ] && exec echo 2
threads=1; for word; do case $word in --kokkos-num-threads=*) threads=${word#*=} ;; esac; done
result() {
  printf '{"suite": "%s", "name": "triad", "variant": "%s", "precision": "double", "size": 1000,' "$suite" "$1"
  printf '"seconds": {"median": 0.002, "min": 0.001, "max": 0.003, "q1": 0.002, "q3": 0.0021},'
  printf '"bandwidth_gbs": %s, "concurrency": %s, "ranks": %s,' "$2" "$threads" "${RANKS:-1}"
  printf '"valid": %s, "binding": "%s %s"}\n' "$3" "$OMP_PROC_BIND" "$OMP_PLACES"
}
)" + script);
  }

  /// A job of 6 tasks on 2 nodes. Its srun starts one process, and logs its own flags.
  void enter_slurm_job() {
    mock("srun", R"([ "$1" = --mpi=list ] && exec echo none
echo "$1 $2 $3 $4" >>"$SANDBOX/launches"; export RANKS=$4; shift 4; exec "$@")");
    variables.merge(Variables{{"SLURM_JOB_ID", "7"},
                              {"SLURM_NTASKS", "6"},
                              {"SLURM_JOB_NUM_NODES", "2"},
                              {"SLURM_CPUS_PER_TASK", "8"}});
  }

  std::string warnings() const { return report()["warnings"].dump(); }

  Json report() const { return Json::parse(read("work/out/report.json")); }
};

}  // namespace

TEST_CASE_METHOD(WithSuites, "bench prints a table, and keeps every report", "[bench]") {
  CHECK(succeed({"bench"}).output ==
        "suite    name   precision  variant  size   median  spread   GB/s  vs plain  check\n"
        "stream   triad  double     kokkos   1000  2.00 ms    5.0%   90.0      0.90  ok\n"
        "stream   triad  double     plain    1000  2.00 ms    5.0%  100.0            ok\n"
        "stencil  triad  double     kokkos   1000  2.00 ms    5.0%   90.0      0.90  ok\n"
        "stencil  triad  double     plain    1000  2.00 ms    5.0%  100.0            ok\n");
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
  CHECK(report()["results"].size() == 19);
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
  CHECK(report()["results"][1]["share_of_peak"].get<double>() ==
        Approx(100 / 3350.0).epsilon(0.01));
}

TEST_CASE_METHOD(WithSuites, "a report's own command repeats its run", "[bench]") {
  variables["CXXFLAGS"] = "-DTUNED";
  const Outcome outcome = succeed({"bench", "stream", "--sweep", "--threads=4,1", "--peak=200",
                                   "--output=out/report.json", "--", "--kokkos-x=a b"});
  CHECK(outcome.output ==
        "suite   name   precision  variant  threads  size   median  spread   GB/s  of peak  vs "
        "plain  efficiency  check\n"
        "stream  triad  double     kokkos         1  1000  2.00 ms    5.0%   90.0      45%      "
        "0.90        100%  ok\n"
        "stream  triad  double     kokkos         4  1000  2.00 ms    5.0%   90.0      45%      "
        "0.90         25%  ok\n"
        "stream  triad  double     plain          1  1000  2.00 ms    5.0%  100.0      50%         "
        "         100%  ok\n"
        "stream  triad  double     plain          4  1000  2.00 ms    5.0%  100.0      50%         "
        "          25%  ok\n");
  const Json first = report();
  CHECK(first["build"]["environment"] == Json{{"CXXFLAGS", "-DTUNED"}});
  CHECK(first["run"]["programs"][1].get<std::string>().ends_with(" --sweep '--kokkos-x=a b'"));

  auto command = first["run"]["command"].get<Strings>();
  command[0] = "bench";
  command[1] = "--output=out/report.json";
  succeed(command);
  CHECK(report()["results"] == first["results"]);
  CHECK(report()["run"]["command"] == first["run"]["command"]);
  CHECK(report()["build"] == first["build"]);
}

TEST_CASE_METHOD(WithSuites, "several back ends give one list of reports, and one CSV", "[bench]") {
  const Outcome outcome = succeed({"bench", "--backend=serial,auto,OPENMP", "stream", "--threads=2",
                                   "--output=out/report.json", "--csv=results.csv"});
  CHECK(outcome.output.ends_with(
      "openmp: 1.00 times the speed of serial (geometric mean; 1 same)\n"));
  check_schema("reports.json", report().dump());
  REQUIRE(report().size() == 2);
  CHECK(report()[0]["results"][0]["concurrency"] == 1);
  CHECK(report()[1]["results"][0]["concurrency"] == 2);
  const Strings rows = split(read("work/results.csv"), '\n');
  REQUIRE(rows.size() == 5);
  CHECK(rows[3] == R"("openmp","openmp","stream","triad","kokkos","double",1000,2,1,,)"
                   "0.002,0.001,0.002,0.0021,0.003,90,,0.9,,true");
  CHECK_THAT(succeed({"compare", "out/report.json"}).output, support::contains("report openmp: "));
}

TEST_CASE_METHOD(WithSuites, "in a Slurm job, halo doubles its ranks up to the job's", "[bench]") {
  enter_slurm_job();
  succeed({"bench", "halo", "--peak=100", "--output=out/report.json"});
  const std::string flags = "--kill-on-bad-exit --cpus-per-task=8 -n ";
  CHECK(split(read("launches"), '\n') ==
        Strings{flags + "1", flags + "2", flags + "4", flags + "6"});
  check_schema("report.json", report().dump());
  const Json programs = report()["run"]["programs"];
  for (const std::string program : programs) {
    CHECK_THAT(program, support::contains("_mpi --kokkos-num-threads=8 --ranks-per-node 3 "));
  }
  CHECK(report()["results"][1]["share_of_peak"] == 1);
  CHECK(report()["results"][7]["share_of_peak"] == 0.5);  // of two nodes
  CHECK(report()["results"][7]["binding"] == "spread threads");
}

TEST_CASE_METHOD(WithSuites, "ranks that know nothing of each other give no result", "[bench]") {
  mock("other-mpirun", R"([ "$1" = --version ] && exit; shift 3; exec "$@")");
  const Outcome outcome = kokkosctl({"bench", "stream", "--ranks=2", "--launcher=other-mpirun -v"});
  CHECK(outcome.status.code == 1);
  CHECK_THAT(outcome.errors, support::contains("the launcher belongs to another MPI"));
  CHECK(list_folder(folder).empty());
}

TEST_CASE_METHOD(WithSuites, "a report keeps the warnings of its run, each once", "[bench]") {
  succeed({"bench", "--output=out/report.json"});
  CHECK_THAT(warnings(), !support::contains("not pinned") && !support::contains("share"));

  suites_do("echo 'warning: too small' >&2; result kokkos 90 true; result plain 100 true");
  variables["OMP_PROC_BIND"] = "FALSE";
  const Outcome outcome = succeed({"bench", "--threads=9999", "--output=out/report.json"});
  CHECK_THAT(outcome.errors, support::contains("warning: threads are not pinned"));
  CHECK_THAT(warnings(), support::contains("not pinned") && support::contains("9999 threads or"));
  const Json kept = report()["warnings"];
  CHECK(std::count(kept.begin(), kept.end(), "too small") == 1);
}

TEST_CASE_METHOD(Sandbox, "only other programs' work makes a machine busy", "[bench]") {
  std::string counters = "cpu 9999 0 0 0\n";
  for (int cpu = 0; cpu < 1024; ++cpu) {
    counters += "cpu" + std::to_string(cpu) + " 100 20 30 5000 700 0 0 50 0 0\n";
  }
  write("proc/stat", counters);
  cpu_set_t mask;
  REQUIRE(sched_getaffinity(0, sizeof mask, &mask) == 0);
  CHECK(read_usage(path("")).by_all == Approx(2.0 * CPU_COUNT(&mask)));

  const Usage before{};
  const auto later = before.when + std::chrono::seconds(10);
  CHECK_FALSE(busy_warning(before, {later, 160, 158}, 16));
  CHECK_THAT(busy_warning(before, {later, 160, 145}, 16).value_or(""),
             support::contains("kept 1.5 processors"));

  Results results(8, {.seconds = {1, 1, 2, 21, 1, 1.05}});
  CHECK_FALSE(noise_warning(results));
  results.resize(11, {.seconds = {1, 1, 2, 21, 1, 1.5}});
  CHECK_THAT(noise_warning(results).value_or(""), support::contains("3 of 11 results"));
}

TEST_CASE_METHOD(WithSuites, "a wrong result is marked and exits 1", "[bench]") {
  suites_do("result kokkos 900 false; result plain 100 true; exit 1");
  const Outcome outcome = kokkosctl({"bench", "stream", "--output=out/report.json"});
  CHECK(outcome.status.code == 1);
  CHECK_THAT(outcome.output, support::contains("kokkos   1000  2.00 ms    5.0%  900.0  WRONG\n"));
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
                "stencil, latency, reduce, scan, sort, atomics, random, transfer, compile, halo, "
                "all.\n");
  check_refusal({"bench", "--backend=checked"}, 2,
                "error: the checked back end is slow by design, so its timings would mean nothing\n"
                "hint: Use it to find mistakes, and measure another: --backend=openmp, say.\n");
  check_refusal({"bench", "--backend=serial", "--scaling"}, 2,
                "error: the serial back end has no number of threads to choose\n"
                "hint: To measure the CPU's threads, use --backend=openmp.\n");
  check_refusal({"bench", "--output=a", "--csv=./a"}, 2,
                "error: --output and --csv name the same file\nhint: Give each its own.\n");
  for (const char* flag : {"--backend=serial,opnmp", "--backend=", "--threads=0", "--ranks=2,x",
                           "--ranks=-1", "--peak=nan", "--launcher=sh"}) {
    CHECK(kokkosctl({"bench", flag}).status.code == 2);
  }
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
