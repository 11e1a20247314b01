// Keys and entries.
#include "store/store.hpp"

#include "base/digest.hpp"
#include "hardware/allowance.hpp"
#include "sandbox.hpp"
#include "store/library.hpp"

namespace kokkosctl {
namespace {

struct StoreWithRecipe {
  StoreWithRecipe() { box.write("sources/a.cpp", "one"); }

  fs::path obtain() {
    return store.obtain(recipe, [&](const Workshop& workshop) {
      ++builds;
      write_file(workshop.product / "result", "made");
    });
  }

  Sandbox box;
  Store store{box.path("store")};
  Recipe recipe{"things", "label", {box.path("sources")}, {"setting"}};
  int builds = 0;
};

}  // namespace

TEST_CASE_METHOD(StoreWithRecipe, "an entry is made once", "[modules]") {
  CHECK_FALSE(store.has(recipe));
  CHECK(obtain() == store.location(recipe));
  CHECK(read_file(obtain() / "result") == "made");
  CHECK(builds == 1);
}

TEST_CASE_METHOD(StoreWithRecipe, "the key follows the settings and the sources", "[modules]") {
  const fs::path before = store.location(recipe);
  SECTION("a setting") { recipe.settings.emplace_back("another"); }
  SECTION("a file's contents") { box.write("sources/a.cpp", "two"); }
  SECTION("a file's name") { fs::rename(box.path("sources/a.cpp"), box.path("sources/b.cpp")); }
  SECTION("a new file") { box.write("sources/deep/b.cpp", ""); }
  CHECK(store.location(recipe) != before);
}

TEST_CASE_METHOD(StoreWithRecipe, "the key ignores where sources lie, and builds among them",
                 "[modules]") {
  const fs::path before = store.location(recipe);
  box.write("sources/build/CMakeCache.txt", "");
  fs::rename(box.path("sources"), recipe.sources[0] = box.path("moved"));
  CHECK(store.location(recipe) == before);
}

TEST_CASE_METHOD(StoreWithRecipe, "an entry that has lost data is made again", "[modules]") {
  const fs::path result = obtain() / "result";
  SECTION("purged") { fs::remove(result); }
  SECTION("cut short") { fs::resize_file(result, 1); }
  SECTION("filled with zeros") { write_file(result, std::string(4, '\0')); }
  CHECK(read_file(obtain() / "result") == "made");
  CHECK(builds == 2);
}

TEST_CASE_METHOD(StoreWithRecipe, "files that came later are no reason to build again",
                 "[modules]") {
  const fs::path product = obtain();
  save_file(product / "__pycache__/kokkos.pyc", "");
  save_file(product / ".DS_Store", "");
  box.write("sources/__pycache__/kokkos.pyc", "");
  CHECK(obtain() == product);
  CHECK(builds == 1);
  CHECK(Store::files_of(product) == std::vector<fs::path>{"result"});
}

TEST_CASE("digests are those of the FNV-1a specification", "[modules]") {
  CHECK(digest("") == "cbf29ce484222325");
  CHECK(digest("foobar") == "85944171f73967e8");
  const std::string blocks(200'000, 'x');
  CHECK(digest_of_file(Sandbox().write("large", blocks)) == digest(blocks));
}

TEST_CASE_METHOD(StoreWithRecipe, "a build whose sources change under it is not kept",
                 "[modules]") {
  const auto edit_meanwhile = [&](const Workshop& workshop) {
    write_file(workshop.product / "result", "of the edited sources");
    box.write("sources/a.cpp", "two");
  };
  REQUIRE_THROWS_CONTAINING(store.obtain(recipe, edit_meanwhile), "changed during the build");
  box.write("sources/a.cpp", "one");
  CHECK_FALSE(store.has(recipe));
}

TEST_CASE("a library for the CPU at hand has that CPU in its key", "[modules]") {
  Configuration configuration;
  CHECK_FALSE(contains(library_recipe(configuration).settings, cpu_fingerprint()));
  configuration.native = true;
  CHECK(contains(library_recipe(configuration).settings, cpu_fingerprint()));
}

}  // namespace kokkosctl
