// Small functions over strings.
#include "base/text.hpp"

#include <fmt/format.h>

#include <array>
#include <cctype>
#include <charconv>
#include <cstdlib>
#include <utility>

#include "src/base/edit_distance.hpp"

namespace kokkosctl {
namespace {

constexpr std::string_view white_space = " \t\r\n";

}  // namespace

bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> starts) {
  return std::any_of(starts.begin(), starts.end(),
                     [&](auto start) { return text.starts_with(start); });
}

std::string lower(std::string_view text) {
  std::string result;
  for (const unsigned char letter : text) result += static_cast<char>(std::tolower(letter));
  return result;
}

std::string upper(std::string_view text) {
  std::string result;
  for (const unsigned char letter : text) result += static_cast<char>(std::toupper(letter));
  return result;
}

std::string trim(std::string_view text) {
  const auto first = text.find_first_not_of(white_space);
  if (first == std::string_view::npos) return {};
  return std::string(text.substr(first, text.find_last_not_of(white_space) - first + 1));
}

std::string join(const Strings& parts, std::string_view separator) {
  std::string result;
  for (const auto& part : parts) {
    if (&part != &parts.front()) result += separator;
    result += part;
  }
  return result;
}

Strings split(std::string_view text, char separator) {
  Strings pieces;
  for (std::size_t begin = 0; begin < text.size();) {
    const auto end = std::min(text.find(separator, begin), text.size());
    if (auto piece = trim(text.substr(begin, end - begin)); !piece.empty()) {
      pieces.push_back(std::move(piece));
    }
    begin = end + 1;
  }
  return pieces;
}

std::optional<Strings> split_command(std::string_view text) {
  Strings words;
  bool is_in_word = false;
  char quote = 0;
  for (const char letter : text) {
    const bool is_gap = quote == 0 && contains(white_space, letter);
    if (!is_gap && !is_in_word) words.emplace_back();
    is_in_word = !is_gap;
    if (quote == 0 ? letter == '"' || letter == '\'' : letter == quote) {
      quote = quote == 0 ? letter : '\0';
    } else if (!is_gap) {
      words.back() += letter;
    }
  }
  return quote == 0 ? std::optional(words) : std::nullopt;
}

std::string word_after(std::string_view text, std::string_view marker) {
  const auto found = text.find(marker);
  if (found == std::string_view::npos) return {};
  const auto begin = text.find_first_not_of(" \t", found + marker.size());
  if (begin == std::string_view::npos) return {};
  return std::string(text.substr(begin, text.find_first_of(" \t\r\n,", begin) - begin));
}

std::optional<std::uint64_t> leading_number(std::string_view text, int base) {
  std::uint64_t value = 0;
  const auto parsed = std::from_chars(text.data(), text.data() + text.size(), value, base);
  if (parsed.ec != std::errc{}) return std::nullopt;
  return value;
}

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::string shell_quoted(std::string_view word) {
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || contains(std::string_view("_-+=.,:/@%"), letter);
  };
  if (!word.empty() && std::all_of(word.begin(), word.end(), is_plain)) return std::string(word);
  std::string result = "'";
  for (const char letter : word) result += letter == '\'' ? "'\\''" : std::string(1, letter);
  return result + "'";
}

std::string printable(std::string_view text) {
  std::string result(text);
  const auto is_control = [](unsigned char letter) { return std::iscntrl(letter) != 0; };
  std::replace_if(result.begin(), result.end(), is_control, '?');
  return result;
}

std::string did_you_mean(std::string_view word, const Strings& candidates) {
  // Beyond two edits, or half of the word, a suggestion is only a guess.
  std::size_t nearest = std::min<std::size_t>(2, word.size() / 2) + 1;
  std::string suggestion;
  for (const auto& candidate : candidates) {
    if (const auto distance = Kokkos::detail::edit_distance(lower(word), lower(candidate));
        distance < nearest) {
      nearest = distance;
      suggestion = "Did you mean '" + candidate + "'? ";
    }
  }
  return suggestion;
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string format_bandwidth(double gbs) { return fmt::format("{:.{}f}", gbs, gbs < 1 ? 3 : 1); }

std::string format_percent(double share) {
  return fmt::format("{:.{}f}%", 100 * share, share < 0.0995 ? 1 : 0);
}

std::string format_bytes(std::uint64_t bytes) {
  constexpr std::array units{"B", "KiB", "MiB", "GiB", "TiB"};
  auto value = static_cast<double>(bytes);
  std::size_t unit = 0;
  for (; value >= 1024 && unit + 1 < units.size(); ++unit) value /= 1024;
  std::string number = fmt::format("{:.1f}", value);
  if (number.ends_with(".0")) number.resize(number.size() - 2);
  return number + " " + units[unit];
}

std::string format_seconds(double seconds) {
  if (seconds >= 1) return fmt::format("{:.2f} s", seconds);
  if (seconds >= 1e-3) return fmt::format("{:.2f} ms", seconds * 1e3);
  return fmt::format("{:.2f} us", seconds * 1e6);
}

}  // namespace kokkosctl
