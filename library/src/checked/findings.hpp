// The mistakes that Checked finds, on their way to `kokkosctl check`.
//
// Each process appends to a file of its own in $KOKKOSCTL_CHECK_DIR. A record is a list of
// "key=value" fields, each ended by a zero byte, and then an empty field. So a label needs no
// quoting, and a crash loses nothing. kokkosctl turns the addresses into source lines.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace Kokkos::detail::checked {

// Return addresses, the innermost first.
using Stack = std::vector<const void*>;

// The caller's stack, from `innermost` outwards if it has that address.
Stack current_stack(const void* innermost = nullptr);

struct Place {
  std::string role;  // such as "read"
  Stack stack;
};

struct Finding {
  const char* kind;  // docs/checked.md lists them
  std::string problem;
  std::string fix;
  std::string view{};  // these three are empty where they do not apply
  std::string index{};
  std::string kernel{};
  std::vector<Place> places{};
};

// Passes it on, unless its View or kernel is excused. With no kokkosctl, prints it.
void submit(const Finding& finding);

// For a mistake after which the program cannot go on. Adds the running kernel and the caller's
// place, and aborts with `message`.
[[noreturn]] void stop_at(Finding finding, const std::string& message);

using Fields = std::vector<std::pair<std::string_view, std::string>>;

// Whether kokkosctl is there to read records.
bool is_recorded();
void write_record(Fields fields, const std::vector<Place>& places);

}  // namespace Kokkos::detail::checked
