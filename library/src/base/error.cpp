// Formats and delivers the library's error messages and warnings.
#include <kokkos/base/error.hpp>

#include <atomic>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>

namespace Kokkos::detail {
namespace {

std::atomic<bool> warnings{true};

std::string formatted(const char* format, std::va_list arguments) {
  std::va_list again;
  va_copy(again, arguments);
  std::string text(static_cast<std::size_t>(std::vsnprintf(nullptr, 0, format, again)), '\0');
  va_end(again);
  std::vsnprintf(text.data(), text.size() + 1, format, arguments);
  return text;
}

}  // namespace

void abort_with(const char* format, ...) {
  std::va_list arguments;
  va_start(arguments, format);
  const std::string text = formatted(format, arguments);
  va_end(arguments);
  std::fflush(stdout);  // std::abort would lose what the program has printed so far
  std::fprintf(stderr, "%s\n", text.c_str());
  std::abort();
}

void throw_error(const char* format, ...) {
  std::va_list arguments;
  va_start(arguments, format);
  const std::string text = formatted(format, arguments);
  va_end(arguments);
  throw std::runtime_error(text);
}

void warn(const char* format, ...) {
  if (!warnings) return;
  std::va_list arguments;
  va_start(arguments, format);
  const std::string text = formatted(format, arguments);
  va_end(arguments);
  std::fprintf(stderr, "Kokkos warning: %s\n", text.c_str());
}

void enable_warnings(bool enabled) { warnings = enabled; }
bool warnings_enabled() { return warnings; }

}  // namespace Kokkos::detail
