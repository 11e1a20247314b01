// What kokkosctl makes of a profile: the advice, the GB/s, the page and the comparison.
#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "sandbox.hpp"

namespace kokkosctl {
namespace {

using Json = nlohmann::json;
using Named = std::set<std::string>;

const fs::path solver = binary_dir / "tests/cli/solver";

const Json survey = Json::parse(R"({"schema": 1, "later": true, "kernels": [
  {"name": "diffuse", "kind": "for", "points": 1000, "read_bytes": 16000, "written_bytes": 8000,
   "strided": {"view": "u", "stride_bytes": 1024, "file": "src/heat.cpp", "line": 23}},
  {"name": "total", "kind": "reduce", "points": 4096, "read_bytes": 32768, "written_bytes": 0,
   "strided": null, "later": 1},
  {"name": "never run", "kind": "for", "points": 1, "read_bytes": 8, "written_bytes": 0,
   "strided": {"view": "v", "stride_bytes": 64, "file": null, "line": null}}]})");

Json timed_row(const std::string& name, int calls, double seconds, const Json& more) {
  Json row{{"name", name}, {"calls", calls}, {"seconds", seconds}};
  row.update(more);
  return row;
}

Json kernel_row(const std::string& name, int calls, double seconds, std::int64_t points) {
  return timed_row(name, calls, seconds,
                   {{"kind", name == "total" ? "reduce" : "for"},
                    {"points", calls * points},
                    {"most_points", points},
                    {"back_to_back", calls - 1}});
}

struct WithSolver : MockedSandbox {
  WithSolver() { variables["KOKKOS_NUM_THREADS"] = "1"; }

  /// "kind: name" for each piece of advice on the solver with these habits.
  Named advice_for(const Strings& habits) const {
    Strings command{"profile", "--output=p.json", "--", solver};
    append(command, habits);
    succeed(command);
    const Json profile = Json::parse(read("work/p.json"));
    Named named;
    double seconds = profile["seconds"];
    for (const Json& item : profile["advice"]) {
      named.insert(item["kind"].get<std::string>() + ": " + item["name"].get<std::string>());
      CHECK(item["seconds"] <= std::exchange(seconds, item["seconds"]));
    }
    return named;
  }

  /// A made-up profile of a run of 10 s.
  void save(const std::string& file, const Json& contents) const {
    Json profile{{"schema", 1}, {"seconds", 10}, {"backend", "OpenMP"}, {"threads", 4}};
    for (const char* list : {"kernels", "regions", "fences", "copies", "spaces", "views"}) {
      profile[list] = Json::array();
    }
    profile.update(contents);
    write("work/" + file, profile.dump());
  }

  std::string shown(const Json& contents, Strings flags = {}) const {
    save("made.json", contents);
    flags.insert(flags.begin(), {"profile", "--show", "made.json"});
    return succeed(flags).output;
  }
};

}  // namespace

TEST_CASE_METHOD(WithSolver, "each planted fault is named, and nothing else", "[profile]") {
  const auto [habit, expected] = GENERATE(table<std::string, Named>(
      {{"fence between kernels", {"fence: (no label)"}},
       {"fence after fence", {"fence: again"}},
       {"fence after reduce", {"fence: after total"}},
       {"fences around copy", {"fence: before copy", "fence: after copy"}},
       {"constant copied", {"copy: conductivity"}},
       {"copied twice", {"copy: work"}},
       {"temporary", {"allocation: scratch"}},
       {"mirror", {"allocation: u_mirror", "allocation: next_mirror"}}}));
  CAPTURE(habit);
  // A busy machine can make a gap after a fence look like the host's work. That may hide a piece of
  // advice, but never add one.
  Named named;
  for (int run = 0; run < 3 && named != expected; ++run) {
    named = advice_for({habit});
    CAPTURE(named);
    REQUIRE(std::ranges::includes(expected, named));
  }
  CHECK(named == expected);
}

TEST_CASE_METHOD(WithSolver, "sound habits get no advice", "[profile]") {
  const std::string habit = GENERATE("none", "timers", "queued copy", "restored", "reset",
                                     "updated now and then", "output", "library calls");
  CAPTURE(habit);
  CHECK(advice_for({habit}).empty());
  CHECK(succeed({"profile", "--show", "p.json"}).output.ends_with("\nNo advice.\n"));
}

TEST_CASE_METHOD(WithSolver, "four faults among sound habits are all named, and saved",
                 "[profile]") {
  write("work/build/check/kernels.json", survey.dump());
  CHECK(advice_for({"fence after reduce", "constant copied", "temporary", "timers", "restored"}) ==
        Named{"fence: after total", "copy: conductivity", "allocation: scratch",
              "loop order: diffuse"});
  check_schema("profile.json", read("work/p.json"));
  const Json profile = Json::parse(read("work/p.json"));
  CHECK(profile["survey"].size() == 2);
  CHECK(profile["stream"]["gbs"] > 0);

  fs::remove_all(folder / "build");
  const std::string output = succeed({"profile", "--show", "p.json"}).output;
  CHECK_THAT(output, support::contains("1 KiB apart in View \"u\" (src/heat.cpp:23)."));
  CHECK_THAT(output, support::contains("GB/s, from a triad measured after the run."));
}

TEST_CASE_METHOD(WithSolver, "a missing or damaged survey costs only its column", "[profile]") {
  const std::string hint = "run 'kokkosctl check' before 'kokkosctl profile'.\n";
  CHECK_THAT(succeed({"profile", "--", solver}).output, support::contains(hint));

  write("work/k.json", R"({"schema": 1, "kernels": [{"name": "diffuse", "kind": "for"}]})");
  const Outcome outcome = succeed({"profile", "--kernels=k.json", "--output=p.json", "--", solver});
  CHECK_THAT(outcome.errors, support::contains("cannot read 'k.json' as a survey of kernels: "
                                               "kernels[0].points is missing"));
  CHECK_THAT(outcome.output, support::contains(hint));
  check_schema("profile.json", read("work/p.json"));
}

TEST_CASE_METHOD(WithSolver, "GB/s is scaled by points, and set against a report's triad",
                 "[profile]") {
  write("work/k.json", survey.dump());
  const auto triad = [](int threads, int size, double gbs) {
    return Json{{"suite", "stream"},    {"name", "triad"},
                {"variant", "kokkos"},  {"precision", "double"},
                {"size", size},         {"concurrency", threads},
                {"bandwidth_gbs", gbs}, {"seconds", {{"median", 1}}},
                {"valid", true}};
  };
  write("work/bench.json",
        Json{{"schema", 1},
             {"build", {{"backend", "openmp"}}},
             {"results", {triad(4, 10, 900), triad(4, 1000, 48), triad(8, 1000, 70)}}}
            .dump());
  Json profile{
      {"kernels",
       {kernel_row("diffuse", 1000, 2, 1'000'000), kernel_row("total", 500'000, 1, 4096)}}};
  const Strings flags{"--kernels=k.json", "--bandwidth=bench.json"};
  CHECK_THAT(shown(profile, flags),
             support::contains("  time  share   calls     mean   GB/s  of stream  kind    kernel\n"
                               "2.00 s    20%    1000  2.00 ms  ~12.0       ~25%  for     diffuse\n"
                               "1.00 s    10%  500000  2.00 us   16.4        34%  reduce  total\n"
                               "Stream is 48.0 GB/s, from the triad in bench.json. ~ marks"));
  profile["backend"] = "Cuda";
  CHECK_THAT(shown(profile, flags), support::contains("give --bandwidth a report of 'bench'"));
}

TEST_CASE_METHOD(WithSolver, "short kernels are named if they are piecemeal or cost much",
                 "[profile]") {
  const auto with = [&](double seconds, int calls, double mean, std::int64_t points) {
    return shown({{"seconds", seconds},
                  {"launch_seconds", 4e-6},
                  {"round_trip_seconds", 8e-6},
                  {"kernels",
                   {kernel_row("start", 1, 1e-4, 1'000'000),
                    kernel_row("short", calls, calls * mean, points)}}});
  };
  CHECK_THAT(with(0.05, 5000, 5e-6, 1000), support::contains("Move the loop around it"));
  CHECK_THAT(with(5, 500'000, 5e-6, 1'000'000), support::contains("fuse it"));
  CHECK(with(0.05, 5000, 5e-6, 1'000'000).ends_with("No advice.\n"));
  CHECK(shown({{"launch_seconds", 8e-3}, {"kernels", {kernel_row("short", 1000, 8, 1000)}}})
            .ends_with("No advice.\n"));
  CHECK(with(15, 500'000, 30e-6, 1000).ends_with("No advice.\n"));
}

TEST_CASE_METHOD(WithSolver, "a fence after work on shared memory may be for the host",
                 "[profile]") {
  const Json after{{"kind", "kernel"}, {"name", "total"}};
  Json profile{{"fences", {timed_row("wait", 50, 1, {{"after", after}, {"before_launch", 50}})}}};
  Json told = survey["kernels"][1];
  const auto is_named = [&] { return !shown(profile).ends_with("No advice.\n"); };
  CHECK(is_named());
  told["shared"] = true;
  profile["survey"] = Json::array({told});
  CHECK_FALSE(is_named());

  profile["views"] = {{{"name", "u"}, {"space", "CudaUVM"}, {"allocations", 1}, {"peak_bytes", 8}}};
  profile["survey"][0]["shared"] = false;
  CHECK(is_named());
  profile.erase("survey");
  CHECK_FALSE(is_named());
}

TEST_CASE_METHOD(WithSolver, "compare sets two profiles side by side", "[compare]") {
  save("a.json", {{"kernels", {kernel_row("diffuse", 10, 6, 1), kernel_row("old", 1, 1, 1)}},
                  {"fences", {timed_row("again", 10, 0.5, {{"idle", 10}})}}});
  save("b.json", {{"seconds", 4}, {"kernels", {kernel_row("diffuse", 20, 3, 1)}}});
  CHECK(succeed({"compare", "a.json", "b.json", "--html=page.html"}).output ==
        "a: 10.00 s from initialize to finalize, 70% of it in kernels (OpenMP, 4 threads)\n"
        "b: 4.00 s from initialize to finalize, 75% of it in kernels (OpenMP, 4 threads)\n"
        "b ran at 2.50 times the speed of a, in one run of each\n"
        "\n"
        "     a       b  speed     calls  kind  kernel\n"
        "6.00 s  3.00 s   2.00  10 -> 20  for   diffuse\n"
        "1.00 s       -           1 -> -  for   old\n"
        "\n"
        "        a  b    calls  fence\n"
        "500.00 ms  -  10 -> -  again\n"
        "\n"
        "Advice only for a\n"
        "  Fence \"again\" at the start had nothing to wait for in 10 of 10 calls.\n");
  CHECK_THAT(read("work/page.html"), support::contains("Advice only for a"));
  succeed({"compare", "a.json", "b.json", "--html=page.html", "--fail-below=0.9"});
  CHECK(kokkosctl({"compare", "b.json", "a.json", "--fail-below=0.9"}).status.code == 1);
  CHECK(kokkosctl({"compare", "a.json"}).status.code == 2);
  CHECK(kokkosctl({"compare", "a.json", "b.json", "--csv=rows.csv"}).status.code == 2);
}

TEST_CASE_METHOD(WithSolver, "a browser draws a profile, and its labels stay text", "[browser]") {
  const std::string label = "</td><img src=x> \"R&D\" " + std::string(70, 'W');
  shown({{"kernels", {kernel_row(label, 10, 6, 1)}},
         {"copies", {timed_row("", 1, 1, {{"from", "Host"}, {"to", "Cuda"}, {"bytes", 8}})}},
         {"fences", {timed_row(label, 10, 0.5, {{"idle", 10}})}}},
        {"--html=page.html"});
  if (skips_without("chromium")) return;
  const Json seen = Json::parse(inspect(read("work/page.html"), GENERATE(1300, 500)));
  CHECK(seen["faults"] == Json::array());
  CHECK(seen["fetched"] == 0);
  CHECK(seen["labels"].at(1) == label);
  CHECK_THAT(seen["advice"].at(0).get<std::string>(), support::contains(label));
  REQUIRE(seen["stack"].size() == 3);
  CHECK(seen["stack"][0].get<double>() == Approx(0.6).epsilon(0.02));
  CHECK(seen["stack"][1].get<double>() == Approx(0.1).epsilon(0.02));
}

}  // namespace kokkosctl
