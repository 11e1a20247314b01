// The store and --prefix on a full disk, under odd paths, and over what was there before.
#include "sandbox.hpp"

namespace kokkosctl {
namespace {

struct WithLargeLibrary : MockedSandbox {
  WithLargeLibrary() { during_library_build("cp \"$SANDBOX/header\" Kokkos_Core.hpp"); }

  /// Writes beyond `blocks` of 512 bytes fail, as on a full disk.
  Outcome with_room_for(int blocks, const Strings& arguments) const {
    Strings command{"sh", "-c", R"(trap '' XFSZ; ulimit -f "$0"; exec "$@")",
                    std::to_string(blocks), path("prefix/bin/kokkosctl")};
    append(command, arguments);
    return run(command);
  }

  const std::string header = read_file(write("header", std::string(200'000, 'a')));
};

}  // namespace

TEST_CASE_METHOD(WithLargeLibrary, "a build that fills the disk leaves no entry", "[store]") {
  const Strings build{"build", "--backend=serial", "--prefix=opt"};
  CHECK(with_room_for(GENERATE(0, 4, 200), build).status.code == 1);
  CHECK_FALSE(fs::exists(path("work/opt")));
  CHECK_THAT(succeed(build).errors, support::contains("Building the library"));
  CHECK(read("work/opt/include/Kokkos_Core.hpp") == header);
}

TEST_CASE_METHOD(WithLargeLibrary, "a full disk leaves a prefix as it was", "[store]") {
  succeed({"build", "--backend=serial", "--prefix=opt"});
  const auto files = list_files(path("work/opt"));
  // The small files come before this one, and would fit.
  during_library_build("echo new >Kokkos_Core.hpp; cat \"$SANDBOX/header\" >>kokkos.pc");
  succeed({"build", "--backend=threads"});

  const Outcome outcome = with_room_for(200, {"build", "--backend=threads", "--prefix=opt"});
  CHECK(outcome.status.code == 1);
  CHECK_THAT(outcome.errors, support::contains("kokkos.pc': File too large"));
  CHECK(read("work/opt/include/Kokkos_Core.hpp") == header);
  CHECK(list_files(path("work/opt")) == files);
}

TEST_CASE_METHOD(MockedSandbox, "--prefix removes the earlier library's files, and no others",
                 "[store]") {
  succeed({"build", "--backend=serial", "--prefix=opt"});
  const fs::path earlier = write("work/opt/lib/libkokkoscore.so", "");
  const fs::path inside = write("work/opt/lib/libmine.so", "");
  const fs::path outside = write("work/mine.txt", "");
  const fs::path marker = "work/opt/share/kokkosctl-library.txt";
  write(marker, read(marker) + "lib/libkokkoscore.so\n../mine.txt\n" + outside.string() + "\n");

  succeed({"build", "--backend=threads", "--prefix=opt"});
  CHECK_FALSE(fs::exists(earlier));
  CHECK(fs::exists(inside));
  CHECK(fs::exists(outside));
  CHECK(fs::exists(path("work/opt/include/Kokkos_Core.hpp")));
}

TEST_CASE_METHOD(MockedSandbox, "--prefix changes nothing if a file of the user's is in the way",
                 "[store]") {
  fs::path theirs = "work/opt/lib/pkgconfig/kokkos.pc";
  SECTION("in a new prefix") {}
  SECTION("under the marker's name") { theirs = "work/opt/share/kokkosctl-library.txt"; }
  SECTION("where a folder must go") { theirs = "work/opt/lib/pkgconfig"; }
  SECTION("over one of ours") { succeed({"build", "--backend=serial", "--prefix=opt"}); }
  SECTION("beside ours") {
    succeed({"build", "--backend=serial", "--prefix=opt"});
    theirs = "work/opt/lib/libkokkoscore.so";
  }
  write(theirs, "theirs");
  const auto contents = [&] {
    Variables files;
    for (const auto& file : list_files(path("work/opt"))) files[file] = read("work/opt" / file);
    return files;
  };
  const Variables before = contents();
  const Outcome outcome = kokkosctl({"build", "--prefix=opt", "--", "-DBUILD_SHARED_LIBS=ON"});
  CHECK(outcome.status.code == 2);
  CHECK_THAT(outcome.errors, support::contains(theirs.filename().string() + "'"));
  CHECK(contents() == before);
}

TEST_CASE_METHOD(MockedSandbox, "the store and a prefix may have spaces, quotes and accents",
                 "[store]") {
  const fs::path store = variables["KOKKOSCTL_HOME"] = path("Zoë's 倉庫");
  succeed({"build", "--backend=serial", "--prefix", "the \"new\" l'été"});
  CHECK(fs::exists(path("work/the \"new\" l'été/include/Kokkos_Core.hpp")));
  CHECK_THAT(succeed({"list"}).output, support::contains("library/serial-"));
  succeed({"clean"});
  CHECK(succeed({"list"}).output == "The store in " + store.string() + " is empty.\n");
}

TEST_CASE_METHOD(MockedSandbox, "a store that CMake cannot build in is refused", "[store]") {
  const fs::path store = variables["KOKKOSCTL_HOME"] = path("the \"store\"");
  const Outcome outcome = kokkosctl({"build", "--backend=serial"});
  CHECK(outcome.status.code == 2);
  CHECK_THAT(outcome.errors, support::contains("the store, which KOKKOSCTL_HOME moves"));
  CHECK_FALSE(fs::exists(store));
}

TEST_CASE_METHOD(MockedSandbox, "clean follows no link out of an entry", "[store]") {
  succeed({"build", "--backend=serial"});
  const fs::path theirs = write("mine/results.txt", "");
  const fs::path entry = list_folder(path("store/library")).front();
  fs::create_directory_symlink(path("mine"), entry / "link");
  succeed({"clean"});
  CHECK_FALSE(fs::exists(entry));
  CHECK(fs::exists(theirs));
}

}  // namespace kokkosctl
