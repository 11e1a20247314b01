// kokkosctl list: what the store holds.
#include <fmt/format.h>
#include "base/terminal.hpp"
#include "commands/commands.hpp"
#include "report/layout.hpp"
#include "store/store.hpp"

namespace kokkosctl {
namespace {

std::string age_of(fs::file_time_type time) {
  const auto hours =
      std::chrono::duration_cast<std::chrono::hours>(fs::file_time_type::clock::now() - time)
          .count();
  if (hours < 1) return "this hour";
  const auto count = static_cast<std::size_t>(hours);
  return (count < 48 ? counted(count, "hour") : counted(count / 24, "day")) + " ago";
}

/// A summary may name another entry by its whole path.
std::string within(const Store& store, std::string summary) {
  const std::string root = store.root().string() + "/";
  if (const auto at = summary.find(root); at != std::string::npos) summary.erase(at, root.size());
  return printable(summary);
}

}  // namespace

int execute(const ListOptions& /*options*/) {
  const Store store;
  const auto entries = store.entries();
  if (entries.empty()) {
    print("The store in " + store.root().string() + " is empty.\n");
    return exit_success;
  }
  std::vector<Strings> rows{{"entry", "size", "used", "what"}};
  std::uint64_t bytes = 0;
  for (const Entry& entry : entries) {
    rows.push_back({entry.name(), format_bytes(entry.bytes), age_of(entry.last_used),
                    entry.whole ? within(store, entry.summary) : "unfinished"});
    bytes += entry.bytes;
  }
  print(fmt::format("{}\n{} in {}\n", format_columns(rows, "lrll"), format_bytes(bytes),
                    store.root().string()));
  return exit_success;
}

}  // namespace kokkosctl
