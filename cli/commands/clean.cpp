// kokkosctl clean: removes the entries of the store that no project uses.
#include <fmt/format.h>

#include "base/terminal.hpp"
#include "commands/commands.hpp"
#include "store/store.hpp"

namespace kokkosctl {
namespace {

/// "library", "cuda" and "library/cuda-01" all name "library/cuda-0123456789abcdef".
bool is_named(const Entry& entry, const std::string& name) {
  return entry.name().starts_with(lower(name)) ||
         entry.path.filename().string().starts_with(lower(name));
}

std::vector<Entry> choose(std::vector<Entry> entries, const CleanOptions& options) {
  for (const auto& name : options.names) {
    if (std::none_of(entries.begin(), entries.end(),
                     [&](auto& entry) { return is_named(entry, name); })) {
      throw UsageError("no entry of the store starts with '" + name + "'",
                       "'kokkosctl list' shows them.");
    }
  }
  const auto limit = fs::file_time_type::clock::now() - std::chrono::days(options.unused_days);
  std::erase_if(entries, [&](const Entry& entry) {
    const auto names_it = [&](const std::string& name) { return is_named(entry, name); };
    return (options.unused_days > 0 && entry.last_used > limit) ||
           (!options.names.empty() &&
            std::none_of(options.names.begin(), options.names.end(), names_it));
  });
  return entries;
}

std::string users_in_words(const Entry& entry) {
  const std::string first = in_quotes(entry.users.front());
  return entry.users.size() == 1 ? first
                                 : fmt::format("{} and {} more", first, entry.users.size() - 1);
}

}  // namespace

int execute(const CleanOptions& options) {
  const Store store;
  std::uint64_t bytes = 0;
  bool kept_for_users = false;
  for (const Entry& entry : choose(store.entries(), options)) {
    if (!entry.users.empty() && !options.force) {
      print_status("Kept",
                   printable(fmt::format("{}, for {}", entry.name(), users_in_words(entry))));
      kept_for_users = true;
    } else if (options.dry_run || Store::remove(entry)) {
      print_status(options.dry_run ? "Would remove" : "Removed", entry.name());
      bytes += entry.bytes;
    } else {
      print_status("Kept", entry.name() + ", which is being built");
    }
  }
  print_status(options.dry_run ? "Would free" : "Freed",
               format_bytes(bytes) + " in " + store.root().string());
  if (kept_for_users) print_note("To remove what projects use too, add --force.");
  return exit_success;
}

}  // namespace kokkosctl
