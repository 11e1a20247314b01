// Reports and profiles as they come back from disk: those that version 1 wrote, and damaged ones.
// KOKKOSCTL_FUZZ_SEED and KOKKOSCTL_FUZZ_ROUNDS choose other damage, and more of it.
#include <functional>
#include <nlohmann/json.hpp>
#include <random>

#include "compare/comparison.hpp"
#include "report/profile.hpp"
#include "sandbox.hpp"

namespace kokkosctl {
namespace {

using Json = nlohmann::json;

const fs::path old_report = source_dir / "tests/fixtures/v1/report.json";
const fs::path old_profile = source_dir / "tests/fixtures/v1/profile.json";

/// Makes variants of a document. Most are still JSON, so that they get past the parser.
class Damage {
 public:
  Damage(const fs::path& file, std::uint64_t seed)
      : whole_(Json::parse(read_file(file))), random_(seed) {}

  std::string next() {
    Json document = whole_;
    for (auto changes = 1 + below(3); changes > 0; --changes) change(document);
    std::string text = document.dump();
    if (below(8) == 0) text[below(text.size())] = static_cast<char>(below(256));
    if (below(16) == 0) text.resize(below(text.size()));
    return text;
  }

 private:
  std::size_t below(std::size_t bound) { return random_() % bound; }

  Json& any_of(Json& values) {
    return *std::next(values.begin(), static_cast<std::ptrdiff_t>(below(values.size())));
  }

  void change(Json& value) {
    const bool has_parts = value.is_structured() && !value.empty();
    // Half of the time in the results, where most is read.
    if (value.contains("results") && below(2) == 0) return change(value["results"]);
    if (has_parts && below(12) != 0) return change(any_of(value));
    if (has_parts && value.is_array()) return value.push_back(Json(any_of(value)));
    const bool keeps_kind = below(4) != 0;
    value = any_of(keeps_kind && value.is_number()   ? numbers_
                   : keeps_kind && value.is_string() ? texts_
                                                     : others_);
  }

  Json whole_;
  std::mt19937_64 random_;
  Json numbers_ =
      Json::parse("[0, 1, 2, -1, 0.5, 1e-15, 1e15, 1e-320, 1e308, 18446744073709551615]");
  Json texts_{"",     "plain",       "kokkos",
              "none", "<script>",    "\"><script ",
              "=1",   "\033[2J\r\n", std::string(5000, 'x')};
  Json others_ = Json::parse(R"([null, true, false, 7, "7", [], {}, [[]], {"median": 1}])");
};

/// No figure that is no number, and nothing that a browser or a terminal would obey.
void require_harmless(const std::string& output) {
  for (const char* sign : {"nan", "inf", "<script", "\033[2J"}) {
    INFO(sign);
    REQUIRE(output.find(sign) == std::string::npos);
  }
}

/// Each variant of `file` is shown, or refused by its name. Anything else fails the test.
void fuzz(const fs::path& file, const std::function<void(const std::string&)>& show) {
  const auto seed = leading_number(environment("KOKKOSCTL_FUZZ_SEED")).value_or(1);
  const auto rounds = leading_number(environment("KOKKOSCTL_FUZZ_ROUNDS")).value_or(300);
  Damage damage(file, seed);
  std::uint64_t refused = 0;
  for (std::uint64_t round = 0; round < rounds; ++round) {
    const std::string text = damage.next();
    CAPTURE(seed, round, text);
    try {
      show(text);
    } catch (const UsageError& error) {
      REQUIRE_THAT(error.what(), support::contains("'damaged.json'") && !support::contains("\033"));
      ++refused;
    }
  }
  CHECK(refused > rounds / 10);
  CHECK(refused < rounds - rounds / 10);
}

}  // namespace

TEST_CASE_METHOD(MockedSandbox, "a version 1 report opens", "[compare]") {
  const std::string table =
      succeed({"compare", old_report, old_report, "--fail-below=1", "--html=page.html"}).output;
  CHECK_THAT(table, support::contains("stream triad double kokkos, 125000 elements, 2 threads") &&
                        support::contains(" 112.2 GB/s   1.00  same\n") &&
                        support::contains("(geometric mean over all sizes; 4 same)"));
  CHECK_THAT(read("work/page.html"), support::contains("<polyline"));
  check_schema("report.json", read_file(old_report));
}

TEST_CASE_METHOD(MockedSandbox, "a version 1 profile opens", "[profile]") {
  CHECK_THAT(succeed({"profile", "--show", old_profile}).output,
             support::contains("2.92 us   1.8%      3  0.97 us  for     advance\n") &&
                 support::contains("24 KiB  Host -> Host\n") &&
                 support::contains("8 KiB            3  Host   work\n"));
  check_schema("profile.json", read_file(old_profile));
}

TEST_CASE("a damaged report is compared or refused", "[compare][fuzz]") {
  const SavedReport whole = parse_reports(read_file(old_report), old_report).front();
  fuzz(old_report, [&](const std::string& text) {
    std::vector<SavedReport> reports = parse_reports(text, "damaged.json");
    reports.insert(text.size() % 2 == 0 ? reports.begin() : reports.end(), whole);
    const Comparison comparison(reports);
    require_harmless(to_html(comparison));
    REQUIRE_THAT(to_text(comparison) + join(comparison.shortfalls(1), ""),
                 !support::contains("\033[2J"));
    REQUIRE_THAT(to_csv(reports), !support::contains("\"=1"));
  });
}

TEST_CASE_METHOD(MockedSandbox, "a version 1 profile has a page, and is compared", "[profile]") {
  succeed({"profile", "--show", old_profile, "--html=old.html"});
  succeed({"profile", "--output=new.json", "--", binary_dir / "tests/cli/profiled"});
  const std::string compared = succeed({"compare", old_profile, "new.json"}).output;
  for (const char* row : {"Kokkos::ViewCopy", "advance", "solve/step", "Host -", "work"}) {
    CHECK_THAT(read("work/old.html"), support::contains(row));
    CHECK_THAT(compared, support::contains(row));
  }
}

TEST_CASE("a damaged profile is shown or refused", "[profile][fuzz]") {
  fuzz(old_profile, [](const std::string& text) {
    const Profile profile = parse_profile(text, "damaged.json");
    require_harmless(to_page({profile}));
    const std::string tables = to_tables({profile});
    REQUIRE_THAT(tables, !support::contains("nan%") && !support::contains("inf") &&
                             !support::contains("\033[2J"));
  });
}

}  // namespace kokkosctl
