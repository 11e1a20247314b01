// Talking to the user. Results go to standard output; status, progress and errors to standard
// error. Colour and animation appear only on a terminal.
#pragma once

#include <chrono>
#include <cstdio>
#include <optional>
#include <string>
#include <string_view>

#include "base/signals.hpp"

namespace kokkosctl {

enum class Style { bold, good, warning, bad };

/// `text` in colour if `stream` is a terminal and NO_COLOR is not set.
std::string styled(std::string_view text, Style style, std::FILE* stream);

/// Writes to standard output.
void print(std::string_view text);

/// Writes a line to standard error.
void print_note(std::string_view line);

/// "    Building the library"
void print_status(std::string_view verb, std::string_view rest);

/// Whether builds show their commands and all that those print.
void set_verbose();
bool is_verbose();

void print_warning(std::string_view message);
void print_error(std::string_view message, std::string_view hint);

/// A line with a clock, a bar and the time left, redrawn in place, and erased on destruction.
class Progress {
 public:
  Progress() = default;
  Progress(const Progress&) = delete;
  ~Progress() { erase(); }

  /// `fraction` is how much is done, if that is known.
  void update(std::string activity, std::optional<double> fraction = std::nullopt);
  void tick();
  void erase();

 private:
  using Clock = std::chrono::steady_clock;

  DeferInterrupts until_erased_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point expected_end_;
  std::string activity_;
  std::optional<double> fraction_;
  std::string shown_;
};

}  // namespace kokkosctl
