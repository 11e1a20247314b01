// kokkosctl list and kokkosctl clean.
#include "store/store.hpp"

#include "base/lock.hpp"
#include "sandbox.hpp"

namespace kokkosctl {
namespace {

struct WithEntries : MockedSandbox {
  WithEntries() {
    succeed({"build", "--backend=openmp"});
    succeed({"build", "--backend=serial"});
  }

  Strings backends() const {
    Strings labels;
    for (const Entry& entry : store.entries())
      labels.push_back(split(entry.path.filename().string(), '-')[0]);
    return labels;
  }

  const Store store{path("store")};
};

}  // namespace

TEST_CASE_METHOD(WithEntries, "list shows each entry, and what a failed build left", "[store]") {
  during_library_build("exit 1");
  kokkosctl({"build", "--backend=threads"});
  const Strings lines = split(succeed({"list"}).output, '\n');
  REQUIRE(lines.size() == 5);
  CHECK(lines[1].starts_with("library/openmp-"));
  CHECK_THAT(lines[1], support::contains("this hour  openmp, ZEN3 (native), "));
  CHECK(lines[3].ends_with("unfinished"));
  CHECK(lines[4].ends_with("KiB in " + path("store").string()));
}

TEST_CASE_METHOD(WithEntries, "clean empties the store of our files alone", "[store]") {
  const std::vector<fs::path> theirs{write("store/notes.txt", ""),
                                     write("store/library/mine/a.txt", ""),
                                     write("store/runs/job-0123456789abcdef.log", "")};
  succeed({"clean", "--dry-run"});
  CHECK(backends() == Strings{"openmp", "serial"});
  succeed({"clean"});
  CHECK(succeed({"list"}).output == "The store in " + path("store").string() + " is empty.\n");
  for (const auto& file : theirs) CHECK(fs::exists(file));

  succeed({"build", "--backend=serial"});
  CHECK(library_builds() == 3);
}

TEST_CASE_METHOD(WithEntries, "clean keeps what it was not asked for, or is in use", "[store]") {
  SECTION("by name") {
    CHECK(kokkosctl({"clean", "openmp", "cuda"}).status.code == 2);
    CHECK(backends().size() == 2);
    succeed({"clean", "OpenMP"});
  }
  SECTION("by its last use") {
    for (const auto& part : list_folder(path("store/library"))) {
      fs::last_write_time(part, fs::last_write_time(part) - std::chrono::days(31));
    }
    CHECK_THAT(succeed({"list"}).output, support::contains("31 days ago"));
    succeed({"build", "--backend=serial"});
    succeed({"clean", "--unused-for=30"});
  }
  SECTION("during its build") {
    const Descriptor lock = lock_file(store.entries()[1].path.string() + ".lock", "");
    CHECK_THAT(succeed({"clean"}).errors, support::contains("which is being built"));
  }
  CHECK(backends() == Strings{"serial"});
}

}  // namespace kokkosctl
