// Text, files and child processes.
#include <csignal>

#include "sandbox.hpp"

namespace kokkosctl {

TEST_CASE("a near miss gets a suggestion, and a wild one does not", "[modules]") {
  const Strings names{"cuda", "hip", "openmp"};
  CHECK(did_you_mean("OpenPM", names) == "Did you mean 'openmp'? ");
  CHECK(did_you_mean("cud", names) == "Did you mean 'cuda'? ");
  CHECK(did_you_mean("sycl", names).empty());
  CHECK(did_you_mean("", names).empty());
}

TEST_CASE("quantities are written in the nearest unit", "[modules]") {
  CHECK(format_bytes(1023) == "1023 B");
  CHECK(format_bytes(std::uint64_t{3} << 29) == "1.5 GiB");
  CHECK(format_bytes(std::uint64_t{32} << 20) == "32 MiB");
  CHECK(format_seconds(1.5) == "1.50 s");
  CHECK(format_seconds(0.00123) == "1.23 ms");
  CHECK(format_seconds(4e-6) == "4.00 us");
}

TEST_CASE("a shell reads a quoted word back as it was", "[modules]") {
  for (const std::string word : {"plain", "", "it's $(two) `words` \"é\" *"}) {
    CHECK(ask({"sh", "-c", "printf '<%s>' " + shell_quoted(word)}) == "<" + word + ">\n");
  }
}

TEST_CASE("a new file never replaces an earlier one", "[modules]") {
  const Sandbox box;
  const fs::path name = box.folder / "report.json";
  CHECK(write_new_file(name, "first") == name);
  CHECK(write_new_file(name, "second") == box.folder / "report-2.json");
  CHECK(write_new_file(name, "third") == box.folder / "report-3.json");
  CHECK(read_file(name) == "first");
  CHECK(box.read("work/report-2.json") == "second");
  CHECK(list_folder(box.folder).size() == 3);
}

TEST_CASE("writing through a link keeps the link", "[modules]") {
  const Sandbox box;
  fs::create_symlink(box.write("real", "old"), box.path("link"));
  write_file(box.path("link"), "new");
  CHECK(fs::is_symlink(box.path("link")));
  CHECK(box.read("real") == "new");
}

TEST_CASE("an endless input is refused", "[modules]") {
  REQUIRE_THROWS_CONTAINING(read_file("/dev/zero"), "'/dev/zero' is larger than 64 MiB");
}

TEST_CASE("a child's streams and status come back apart", "[modules]") {
  const Sandbox box;
  const Outcome outcome = box.run({"sh", "-c", "seq 30000; printf 'no newline' >&2; exit 3"});
  CHECK(split(outcome.output, '\n').size() == 30000);
  CHECK(outcome.errors == "no newline\n");
  CHECK(outcome.status.describe() == "exited with status 3");
  CHECK(box.run({"sh", "-c", "kill -TERM $$"}).status.signal == SIGTERM);
}

TEST_CASE("a child that hangs is given up on", "[modules]") {
  const Command sleeper{.arguments = {"sleep", "600"}, .time_limit = std::chrono::milliseconds(10)};
  CHECK(run(sleeper, {[](const std::string&) {}}).signal == SIGKILL);
}

TEST_CASE("a daemon that keeps the output open is not waited for", "[modules]") {
  const auto daemon =
      static_cast<pid_t>(std::stol(ask({"sh", "-c", "sleep 600 & echo $!"}).value_or("")));
  CHECK(kill(daemon, SIGKILL) == 0);
}

}  // namespace kokkosctl
