// kokkosctl compare, on made-up reports: its table, its gate, and its page in a real browser.
#include <nlohmann/json.hpp>

#include "sandbox.hpp"

namespace kokkosctl {
namespace {

using Json = nlohmann::json;

/// The middle half of its samples lie within `spread` of the median.
Json result(const std::string& name, double bandwidth, const Json& more = Json::object(),
            double spread = 0.01) {
  Json row{{"suite", "stream"},
           {"name", name},
           {"variant", "kokkos"},
           {"precision", "double"},
           {"size", 1000},
           {"bandwidth_gbs", bandwidth},
           {"valid", true},
           {"seconds",
            {{"median", 1}, {"min", 0.1}, {"max", 9}, {"q1", 1 - spread}, {"q3", 1 + spread}}}};
  row.update(more);
  return row;
}

struct WithReports : MockedSandbox {
  void report(const std::string& file, const std::vector<Json>& results,
              const Json& more = Json::object()) const {
    Json document{{"schema", 1},
                  {"build", {{"backend", "openmp"}, {"compiler", "GCC 12"}}},
                  {"results", results}};
    document.merge_patch(more);
    write("work/" + file, document.dump(2));
  }

  int gate(const std::string& ratio) const {
    return kokkosctl({"compare", "a.json", "b.json", "--fail-below", ratio}).status.code;
  }
};

}  // namespace

TEST_CASE_METHOD(WithReports, "compare tells change from noise, and says what differs",
                 "[compare]") {
  report("a.json",
         {result("copy", 100), result("mul", 100), result("add", 100), result("triad", 100),
          result("dot", 100), result("once", 100), result("old", 100)});
  report("b.json",
         {result("copy", 200), result("mul", 80), result("add", 80, Json::object(), 0.3),
          result("triad", 102.5, Json::object(), 0), result("dot", 900, {{"valid", false}}),
          result("once", 50, {{"samples", 1}}, 0), result("new", 100)},
         {{"build", {{"backend", "cuda"}}}, {"warnings", {"the machine was busy"}}});
  CHECK(succeed({"compare", "a.json", "b.json"}).output ==
        "differs   a       b\n"
        "back end  openmp  cuda\n"
        "\n"
        "result                               a           b  ratio\n"
        "stream copy double kokkos   100.0 GB/s  200.0 GB/s   2.00  faster\n"
        "stream mul double kokkos    100.0 GB/s   80.0 GB/s   0.80  slower\n"
        "stream add double kokkos    100.0 GB/s   80.0 GB/s   0.80  same\n"
        "stream triad double kokkos  100.0 GB/s  102.5 GB/s   1.02  same\n"
        "stream dot double kokkos    100.0 GB/s  900.0 GB/s         WRONG\n"
        "stream once double kokkos   100.0 GB/s   50.0 GB/s   0.50  unsure\n"
        "\n"
        "Only in a, not in b:\n  stream old double kokkos\n"
        "\n"
        "Only in b, not in a:\n  stream new double kokkos\n"
        "\n"
        "b: the machine was busy\n"
        "b: 0.92 times the speed of a (geometric mean; 2 same, 1 faster, 1 slower, 1 unsure, 1 "
        "WRONG)\n");
}

TEST_CASE_METHOD(WithReports, "equal scales pair first, and then the largest", "[compare]") {
  report("a.json",
         {result("copy", 400, {{"size", 10}}), result("copy", 100, {{"size", 5000}}),
          result("add", 10, {{"concurrency", 1}}), result("add", 40, {{"concurrency", 4}})});
  report("b.json", {result("copy", 3000, {{"size", 9000}}), result("copy", 40, {{"size", 10}}),
                    result("add", 80, {{"concurrency", 64}})});
  const std::string output = succeed({"compare", "a.json", "b.json"}).output;
  CHECK_THAT(output, support::contains("10 elements   400.0 GB/s    40.0 GB/s   0.10"));
  CHECK_THAT(output, support::contains("largest size  100.0 GB/s  3000.0 GB/s  30.00"));
  CHECK_THAT(output, support::contains("4 threads       40.0 GB/s    80.0 GB/s   2.00"));
  CHECK_THAT(output, support::contains("not in b:\n  stream add double kokkos, 1 thread\n"));
}

TEST_CASE_METHOD(WithReports, "--fail-below passes only what was shown to be fast", "[compare]") {
  report("a.json", {result("copy", 100), result("launch", 0)});
  report("b.json", {result("copy", 85, {{"size", 7}}), result("launch", 0)});
  CHECK(gate("0.85") == 0);
  CHECK(gate("0.9") == 1);
  SECTION("a longer time") {
    report("b.json", {result("copy", 100), result("launch", 0, {{"seconds", {{"median", 3}}}})});
  }
  SECTION("a wrong result") {
    report("b.json",
           {result("copy", 100), result("launch", 0), result("new", 1, {{"valid", false}})});
  }
  SECTION("nothing in common") { report("b.json", {result("new", 100)}); }
  SECTION("a suite that stopped") {
    report("b.json", {result("copy", 100), result("launch", 0)}, {{"errors", {"crashed"}}});
  }
  CHECK(gate("0.5") == 1);
}

TEST_CASE_METHOD(WithReports, "--fail-below does not pass what it could not judge", "[compare]") {
  const auto at = [](int size) { return result("copy", 100, {{"size", size}}); };
  report("a.json", {at(1), at(2), at(3), at(4), result("add", 100)});
  std::string reason;
  SECTION("a kernel") {
    report("b.json", {at(1), at(2), at(3), at(4)});
    reason = "b: stream add double kokkos is missing";
  }
  SECTION("most sizes") {
    report("b.json", {at(4), result("add", 100)});
    reason = "b: only 2 of the 5 results in a can be compared";
  }
  const Outcome outcome = kokkosctl({"compare", "a.json", "b.json", "--fail-below=0.9"});
  CHECK(outcome.status.code == 1);
  CHECK_THAT(outcome.errors, support::contains(reason));
  succeed({"compare", "a.json", "b.json", "--fail-below=0.9", "--allow-missing"});
}

TEST_CASE_METHOD(WithReports, "the headline does not credit the library with the machine's change",
                 "[compare]") {
  const Json plain{{"variant", "plain"}};
  report("a.json", {result("copy", 90), result("copy", 120, plain)});
  const auto headline = [&](double library, double twin, const Json& more = Json::object()) {
    report("b.json", {result("copy", library), result("copy", twin, plain)}, more);
    return split(succeed({"compare", "a.json", "b.json"}).output, '\n').back();
  };
  CHECK(headline(120, 121) == "b: 1.33 times the speed of a (geometric mean; 1 faster)");
  CHECK(headline(120, 160) ==
        "b: the machine changed: the plain twins' ratio to a is 1.33, and the library's 1.33 "
        "(geometric mean; 1 faster). Against its twins, the library is the same");
  CHECK(headline(90, 240).ends_with("Against its twins, the library is 0.50 times as fast"));
  CHECK(headline(120, 160, {{"build", {{"compiler", "GCC 14"}}}})
            .starts_with("b: the settings or the machine changed: "));
  CHECK(headline(900, 1200, {{"build", {{"backend", "cuda"}}}}) ==
        "b: 10.00 times the speed of a (geometric mean; 1 faster). The back end or the machine "
        "changed: the plain twins' ratio is 10.00");
}

TEST_CASE_METHOD(WithReports, "compare reads reports as people save them, or says why not",
                 "[compare]") {
  report("a.json", {result("copy", 100, {{"note", "mine"}, {"size", 1e3}, {"samples", nullptr}})},
         {{"owner", '"' + std::string(100, '[')}});
  const std::string clean = read("work/a.json");
  write("work/b.json", "\xEF\xBB\xBF" + join(split(clean, '\n'), "\r\n"));
  CHECK(gate("1") == 0);

  report("whole.json", {}, {{"machine", {{"cpu", {{"cores", 16}}}}}});
  report("float.json", {}, {{"machine", {{"cpu", {{"cores", 16.0}}}}}});
  CHECK_THAT(succeed({"compare", "whole.json", "float.json"}).output, support::contains("alike"));

  report("size.json", {result("copy", 1, {{"size", -1}})});
  report("later.json", {}, {{"schema", 2}});
  report("zero.json", {result("copy", 1), result("add", 1, {{"seconds", {{"median", 0}}}})});
  for (const auto& [text, reason] :
       Variables{{clean.substr(0, 40), "parse error at line"},
                 {"{}", "results is missing"},
                 {"\xFF\xFE{", "is in UTF-16"},
                 {read("work/later.json"), "its schema is 2"},
                 {read("work/zero.json"), "results[1].seconds.median is 0, not from"},
                 {read("work/size.json"), "results[0].size is -1, not a whole number"},
                 {" \n", "it is empty"},
                 {R"({"schema": 1, "kernels": []})", "it is a profile"},
                 {"\n" + std::string(1'000'000, '['), "at line 2, it is nested more than 64 deep"},
                 {"[" + std::string(3'000'000, ','), "more than 3000000 values"},
                 {Json(33, Json::parse(clean)).dump(), "more than 32 reports"},
                 {Json(32, Json::parse(clean)).dump(), "there are more than 32 reports"}}) {
    write("work/b.json", text);
    const Outcome outcome = kokkosctl({"compare", "a.json", "b.json", "--html=page.html"});
    CHECK(outcome.status.code == 2);
    CHECK_THAT(outcome.errors, support::contains("'b.json'") && support::contains(reason));
    CHECK_FALSE(fs::exists(folder / "page.html"));
  }
  check_refusal(
      {"compare", "a.json", "--html=a.json"}, 2,
      "error: --html would replace the report 'a.json'\nhint: Give --html another file.\n");
  for (const char* ratio : {"0", "nan", "fast", ""}) {
    CHECK(kokkosctl({"compare", "a.json", "a.json", "--fail-below", ratio}).status.code == 2);
  }
}

TEST_CASE_METHOD(WithReports, "a result is listed once, with every report that lacks it",
                 "[compare]") {
  report("a.json", {result("copy", 1), result("add", 1), result("dot", 1)});
  report("b.json", {result("copy", 1)});
  report("c.json", {result("copy", 1), result("dot", 1)});
  CHECK_THAT(succeed({"compare", "a.json", "b.json", "c.json"}).output,
             support::contains("Only in a, not in b or c:\n  stream add double kokkos\n\n"
                               "Only in a, not in b:\n  stream dot double kokkos\n"));
}

TEST_CASE_METHOD(WithReports, "a label stays text in a spreadsheet", "[compare]") {
  report("=1+1.json", {result(" @SUM(\"a\",b)\n", 5, {{"variant", "-2"}, {"suite", "\t+1"}})});
  succeed({"compare", "=1+1.json", "--csv=all.csv"});
  CHECK_THAT(
      read("work/all.csv"),
      support::contains(R"("'=1+1","openmp","?+1","' @SUM(""a"",b)?","'-2","double",1000,)"));
}

TEST_CASE_METHOD(WithReports, "a browser draws a CPU report against a GPU report", "[browser]") {
  const std::string card = "</td><img src=x> \"R&D\" é";
  report("<cpu>.json",
         {result("triad", 400, {{"size", 4096}}), result("triad", 100, {{"size", 1 << 25}}),
          result("triad", 200, {{"size", 1 << 25}, {"variant", "plain"}})});
  report("gpu.json",
         {result("triad", 20, {{"size", 4096}}), result("triad", 1000, {{"size", 1 << 27}})},
         {{"machine", {{"gpus", {{{"name", card}}}}}}});
  succeed({"compare", "<cpu>.json", "gpu.json", "--html=out/page.html"});
  if (skips_without("chromium")) return;
  const Json seen = Json::parse(inspect(read("work/out/page.html"), GENERATE(1300, 500)));
  CHECK(seen["faults"] == Json::array());
  CHECK(seen["fetched"] == 0);
  CHECK(seen["legend"] == Json::array({"<cpu>", "gpu"}));
  CHECK(seen["facts"] == Json::array({"", card}));

  const Json& bars = seen["bars"];
  REQUIRE(bars.size() == 2);
  CHECK(bars[1]["width"].get<double>() ==
        Approx(10 * bars[0]["width"].get<double>()).epsilon(0.02));
  CHECK(bars[0]["colour"] != bars[1]["colour"]);
  CHECK(seen["twins"].at(0).get<double>() == Approx(0.5).epsilon(0.02));

  const Json& curves = seen["curves"];  // the twin's point, the CPU's line, the GPU's line
  REQUIRE(curves.size() == 3);
  CHECK(curves[1][0][0] == curves[2][0][0]);
  CHECK(curves[1][0][1] < curves[2][0][1]);  // higher on the screen at the small size
  CHECK(curves[1][1][1] > curves[2][1][1]);
}

TEST_CASE_METHOD(WithReports, "a page states the sizes, has no empty section, and fits a phone",
                 "[browser]") {
  const Json machine{{"machine", {{"cpu", {{"model", std::string(60, 'x')}}}}}};
  const Json triad = result("triad", 1000, {{"share_of_peak", 0.9}});
  report("a.json", {triad, result("copy", 1, {{"size", 64}})}, machine);
  report("b.json", {triad, result("copy", 2, {{"size", 32}})});
  report("c.json", {triad});
  succeed({"compare", "a.json", "b.json", "c.json", "--html=page.html"});
  if (skips_without("chromium")) return;
  // Chromium's window is never narrower than 500.
  const Json seen =
      Json::parse(inspect(read("work/page.html") + "<style>html { width: 360px }</style>", 500));
  CHECK(seen["sections"] == Json::array({"speeds", "facts", "results", "unpaired"}));
  CHECK(seen["sizes"] ==
        Json::array({"1000 elements", "64 32 elements", "1000 elements", "64 32 elements"}));
  CHECK_THAT(seen["outcomes"].at(0).get<std::string>(),
             support::contains("The sizes differ in 1 of 2 pairs."));
  CHECK_THAT(seen["outcomes"].at(1).get<std::string>(), !support::contains("sizes"));
  CHECK(seen["scrolling"] == 0);
  CHECK(seen["bars"].at(0)["width"] > 120);
}

}  // namespace kokkosctl
