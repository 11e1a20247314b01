// Status lines, colour and the progress bar.
#include "base/terminal.hpp"
#include <fmt/format.h>

#include <sys/ioctl.h>
#include <unistd.h>

#include <array>

#include "base/error.hpp"
#include "base/text.hpp"

namespace kokkosctl {
namespace {

constexpr std::size_t verb_width = 12;
constexpr std::size_t bar_width = 24;
constexpr double least_fraction_for_estimate = 0.05;
constexpr std::string_view erase_line = "\r\033[K";

bool verbose = false;

bool is_terminal(std::FILE* stream) {
  return isatty(fileno(stream)) != 0 && environment("TERM") != "dumb";
}

bool put(std::string_view text, std::FILE* stream) {
  return std::fwrite(text.data(), 1, text.size(), stream) == text.size() &&
         std::fflush(stream) == 0;
}

std::size_t terminal_width() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

std::string right_aligned(std::string_view word) { return fmt::format("{:>{}}", word, verb_width); }

std::string bar(double fraction) {
  const auto done = static_cast<std::size_t>(std::clamp(fraction, 0.0, 1.0) * bar_width);
  return fmt::format("[{:<{}}] {:.0f}% ", std::string(done, '='), bar_width, 100 * fraction);
}

std::string time_left(std::chrono::seconds left) {
  if (left.count() <= 0) return {};
  if (left.count() < 100) return fmt::format("about {} s left  ", left.count());
  return fmt::format("about {} min left  ", (left.count() + 30) / 60);
}

}  // namespace

std::string styled(std::string_view text, Style style, std::FILE* stream) {
  if (!is_terminal(stream) || !environment("NO_COLOR").empty()) return std::string(text);
  constexpr std::array codes{"\033[1m", "\033[1;32m", "\033[1;33m", "\033[1;31m"};
  return fmt::format("{}{}\033[0m", codes[static_cast<std::size_t>(style)], text);
}

void print(std::string_view text) {
  if (!put(text, stdout)) throw Error("cannot write to standard output");
}

void print_note(std::string_view line) { put(fmt::format("{}\n", line), stderr); }

void print_status(std::string_view verb, std::string_view rest) {
  print_note(fmt::format("{} {}", styled(right_aligned(verb), Style::good, stderr), rest));
}

void set_verbose() { verbose = true; }
bool is_verbose() { return verbose; }

void print_warning(std::string_view message) {
  print_note(fmt::format("{} {}", styled("warning:", Style::warning, stderr), message));
}

void print_error(std::string_view message, std::string_view hint) {
  print_note(fmt::format("{} {}", styled("error:", Style::bad, stderr), message));
  if (!hint.empty()) print_note(fmt::format("{} {}", styled("hint:", Style::bold, stderr), hint));
}

void Progress::update(std::string activity, std::optional<double> fraction) {
  activity_ = std::move(activity);
  fraction_ = fraction;
  if (fraction && *fraction >= least_fraction_for_estimate) {
    expected_end_ =
        start_ + std::chrono::duration_cast<Clock::duration>((Clock::now() - start_) / *fraction);
  }
  tick();
}

void Progress::tick() {
  if (!is_terminal(stderr)) return;
  const auto seconds = std::chrono::duration_cast<std::chrono::seconds>(Clock::now() - start_);
  const auto left = std::chrono::ceil<std::chrono::seconds>(expected_end_ - Clock::now());
  std::string line = fmt::format("{} {}{}", right_aligned(fmt::format("{} s", seconds.count())),
                                 fraction_ ? bar(*fraction_) + time_left(left) : "", activity_);
  line.resize(std::min(line.size(), terminal_width() - 1));  // a wrapped line cannot be erased
  if (line == shown_) return;
  shown_ = line;
  put(std::string(erase_line) + line, stderr);
}

void Progress::erase() {
  if (!shown_.empty()) put(erase_line, stderr);
  shown_.clear();
}

}  // namespace kokkosctl
