// kokkosctl profile, on a real program: its tables, its files and its ranks.
#include <dlfcn.h>

#include <map>
#include <nlohmann/json.hpp>

#include "report/profile.hpp"
#include "sandbox.hpp"

namespace kokkosctl {
namespace {

using Json = nlohmann::json;

const fs::path profiled = binary_dir / "tests/cli/profiled";

Json row_named(const Json& rows, const std::string& name) {
  for (const auto& row : rows) {
    if (row.value("name", "") == name) return row;
  }
  return Json::object();
}

}  // namespace

TEST_CASE("the tables sum times over ranks, and show the largest memory", "[profile]") {
  const auto rank = [](double seconds, std::uint64_t bytes) {
    return Profile{{}, {},
                   5,  {{"quick", "scan", 1, 0.25}, {"slow\033", "for", 2, seconds}},
                   {}, {{"Host -> Cuda", "", 1, 0.5, bytes}},
                   {}, {{"u", "Cuda", 1, 0, bytes}}};
  };
  CHECK(to_tables({rank(1, 1024), rank(3, 2048)}) ==
        "\n10.00 s from initialize to finalize, summed over 2 processes, 45% of it in kernels\n"
        "\n"
        "     time  share    slowest  calls       mean  kind  kernel\n"
        "   4.00 s    40%     3.00 s      4     1.00 s  for   slow?\n"
        "500.00 ms   5.0%  250.00 ms      2  250.00 ms  scan  quick\n"
        "There is no GB/s: this profile does not have the size of each launch.\n"
        "\n"
        "  time  calls  bytes  deep_copy\n"
        "1.00 s      2  3 KiB  Host -> Cuda\n"
        "\n"
        " peak  allocations  space  View\n"
        "2 KiB            2  Cuda   u\n");
}

TEST_CASE_METHOD(MockedSandbox, "profile records a program that knows nothing of it", "[profile]") {
  const Outcome outcome =
      succeed({"profile", "--output=out/p.json", "--trace=t.json", "--", profiled});
  CHECK_THAT(outcome.output, support::contains("for     advance\n"));
  CHECK(list_files(folder) == std::vector<fs::path>{"out/p.json", "t.json"});
  CHECK(list_folder(folder).size() == 2);

  check_schema("profile.json", read("work/out/p.json"));
  const Json profile = Json::parse(read("work/out/p.json"));
  CHECK(row_named(profile["kernels"], "advance")["calls"] == 3);
  CHECK(row_named(profile["kernels"], "total")["kind"] == "reduce");
  CHECK(row_named(profile["regions"], "solve/step")["calls"] == 3);
  CHECK(profile["copies"][0]["bytes"] == 3 * 8192);
  CHECK(row_named(profile["views"], "work")["allocations"] == 3);
  CHECK(row_named(profile["views"], "field \"u\"\n\uFFFD")["peak_bytes"] == 8192);

  const Json events = Json::parse(read("work/t.json"))["traceEvents"];
  const Json step = row_named(events, "solve/step");
  const Json kernel = row_named(events, "advance");
  CHECK(step["ts"] <= kernel["ts"]);
  CHECK(step["dur"] >= kernel["dur"]);
  CHECK(row_named(events, "done")["ph"] == "i");
}

TEST_CASE_METHOD(MockedSandbox, "the library's own work is a part of the call that caused it",
                 "[profile]") {
  variables["KOKKOS_NUM_THREADS"] = "1";
  const Outcome outcome =
      succeed({"profile", "--output=p.json", "--", binary_dir / "tests/cli/solver", "library calls",
               "temporary", "reset"});
  CHECK_THAT(outcome.output, support::contains(", 1 thread\nLaunch overhead: about "));
  CHECK_THAT(outcome.output, support::contains("  conductivity -> work\n"));
  const Json profile = Json::parse(read("work/p.json"));
  std::map<std::string, int> calls;
  for (const Json& kernel : profile["kernels"]) calls[kernel["name"]] = kernel["calls"];
  CHECK(calls == std::map<std::string, int>{{"Kokkos::sort", 100},
                                            {"consume", 100},
                                            {"diffuse", 100},
                                            {"ones", 100},
                                            {"start", 1},
                                            {"total", 1},
                                            {"use", 100}});
  CHECK(row_named(profile["kernels"], "diffuse")["points"] == 100 * 62 * 62);
  REQUIRE(profile["fences"].size() == 1);
  CHECK(profile["fences"][0]["name"] == "one-off");
  CHECK(row_named(profile["views"], "scratch")["seconds"] > 0);
}

TEST_CASE_METHOD(MockedSandbox, "--nvtx names regions, kernels and copies", "[profile]") {
  variables["LD_LIBRARY_PATH"] = binary_dir / "tests/cli/ranges";
  const std::string output = succeed({"profile", "--nvtx", "--", profiled}).output;
  CHECK_THAT(output, support::contains("solve{step{"));
  CHECK_THAT(output, support::contains("advance{}deep_copy to field"));
  CHECK(std::ranges::count(output, '{') == std::ranges::count(output, '}'));
  CHECK(succeed({"profile", "--", profiled}).output.find('{') == std::string::npos);
}

TEST_CASE_METHOD(MockedSandbox, "profile writes a file for each rank", "[profile]") {
  const std::string launcher = R"(PMI_RANK=1 "$0" && PMI_RANK=0 "$0")";
  succeed({"profile", "--output=p.json", "--trace=t.json", "--", "sh", "-c", launcher, profiled});
  CHECK(list_files(folder) ==
        std::vector<fs::path>{"p-rank0.json", "p-rank1.json", "t-rank0.json", "t-rank1.json"});
  CHECK(Json::parse(read("work/p-rank1.json"))["rank"] == 1);

  CHECK_THAT(succeed({"profile", "--show", "p-rank0.json", "p-rank1.json"}).output,
             support::contains("summed over 2 processes"));
  const Outcome wrong = kokkosctl({"profile", "--show", "t-rank0.json"});
  CHECK(wrong.status.code == 2);
  CHECK_THAT(wrong.errors, support::contains("'t-rank0.json' as a profile: it is a trace"));

  succeed({"profile", "--output=twice.json", "--", "sh", "-c", R"("$0" && "$0")", profiled});
  CHECK(fs::exists(folder / "twice-process1.json"));
}

TEST_CASE_METHOD(MockedSandbox, "only the ranks of one run are summed", "[profile]") {
  const auto totals = [&](Strings files) {
    files.insert(files.begin(), {"profile", "--show"});
    Strings counts;
    for (const auto& line : split(succeed(files).output, '\n')) {
      if (line.ends_with("in kernels")) counts.push_back(word_after(line, "summed over"));
    }
    return counts;
  };
  for (const std::string name : {"before", "after"}) {
    succeed({"profile", "--output", name + ".json", "--", profiled});
    succeed({"profile", "--output", name + ".json", "--", "sh", "-c",
             R"(PMI_RANK=0 "$0" && PMI_RANK=1 "$0")", profiled});
  }
  const Strings ranks{"before-rank0.json", "after-rank0.json", "before-rank1.json",
                      "after-rank1.json"};
  SECTION("as they are written") {
    fs::copy_file(folder / "after-rank1.json", folder / "before-rank9.json");
    CHECK(totals({"before-rank0.json", "before-rank9.json"}) == Strings{"", ""});
  }
  SECTION("in files that do not name their run") {
    for (const auto& file : list_folder(folder)) {
      Json profile = Json::parse(read_file(file));
      profile.erase("run");
      write_file(file, profile.dump());
    }
  }
  CHECK(totals({"before.json", "after.json"}) == Strings{"", ""});
  CHECK(totals({"before-rank0.json", "after-rank1.json"}) == Strings{"", ""});
  CHECK(totals({"before-rank0.json", "before-rank0.json"}) == Strings{"", ""});
  CHECK(totals(ranks) == Strings{"2", "2"});
}

TEST_CASE_METHOD(MockedSandbox, "a part of a job is shown and saved as a part", "[profile]") {
  variables["PMI_SIZE"] = "4";
  for (const char* rank : {"0", "3"}) {
    variables["PMI_RANK"] = rank;
    CHECK_THAT(succeed({"profile", "--output=p.json", "--", profiled}).output,
               support::contains("finalize, in only 1 of 4 ranks, "));
  }
  CHECK(list_files(folder) == std::vector<fs::path>{"p-rank0.json", "p-rank3.json"});
}

TEST_CASE("the tool waits for the device before it ends a copy", "[profile]") {
  struct Offered {
    void (*fence)(std::uint32_t);
    void (*reserved[31])();
  };
  static int fences = 0;
  void* tool = dlopen((binary_dir / "lib/kokkosctl/libkokkosctl_profiler.so").c_str(), RTLD_NOW);
  REQUIRE(tool != nullptr);
  reinterpret_cast<void (*)(std::uint32_t, Offered)>(
      dlsym(tool, "kokkosp_provide_tool_programming_interface"))(
      1, {[](std::uint32_t) { ++fences; }, {}});
  reinterpret_cast<void (*)()>(dlsym(tool, "kokkosp_end_deep_copy"))();
  CHECK(fences == 1);
}

TEST_CASE_METHOD(MockedSandbox, "a program that fails still has its profile shown", "[profile]") {
  variables["ASAN_OPTIONS"] = "detect_leaks=0";
  const Outcome outcome = kokkosctl({"profile", "--", profiled, "leave early"});
  CHECK(outcome.status.code == 1);
  CHECK_THAT(outcome.output, support::contains("  solve\n"));
  CHECK_THAT(outcome.errors, support::contains("exited with status 3"));
  CHECK(list_folder(folder).empty());
}

TEST_CASE_METHOD(MockedSandbox, "the tool leaves no file that the disk cut short", "[profile]") {
  variables["KOKKOS_TOOLS_LIBS"] = binary_dir / "lib/kokkosctl/libkokkosctl_profiler.so";
  variables["KOKKOSCTL_TRACE_DIR"] = ".";
  const Outcome outcome = run({"sh", "-c", R"(trap '' XFSZ; ulimit -f 1; exec "$0")", profiled});
  CHECK(outcome.status.succeeded());
  CHECK_THAT(outcome.errors, support::contains("cannot write '" + folder.string()));
  CHECK(list_folder(folder).empty());
}

TEST_CASE_METHOD(MockedSandbox, "profile says why it has nothing to show", "[profile]") {
  const Outcome outcome = kokkosctl({"profile", "--", "true"});
  CHECK(outcome.status.code == 1);
  CHECK(outcome.errors.starts_with("error: 'true' left no profile\n"));
  check_refusal({"profile"}, 2,
                "error: profile needs a command, after --\n"
                "hint: For example: 'kokkosctl profile -- kokkosctl run'.\n");
  check_refusal({"profile", "--", "solver"}, 2,
                "error: there is no program 'solver'\n"
                "hint: For one in this folder, write ./ before its name.\n");
  check_refusal({"profile", "--output=a", "--trace=./a", "--", profiled}, 2,
                "error: --output and --trace name the same file\nhint: Give each its own.\n");
}

}  // namespace kokkosctl
