// The errors that end a command, and the exit code of each.
#pragma once

#include <stdexcept>
#include <string>
#include <utility>

#include "base/text.hpp"

namespace kokkosctl {

inline constexpr int exit_success = 0;
inline constexpr int exit_failure = 1;
inline constexpr int exit_usage = 2;

/// The work failed. `what()` says what and why, and `hint()` what to type next.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& message, std::string hint = {})
      : std::runtime_error(message), hint_(std::move(hint)) {}

  const std::string& hint() const { return hint_; }
  virtual int exit_code() const { return exit_failure; }

 private:
  std::string hint_;
};

/// Wrong usage or unreadable input. Thrown before anything is written.
class UsageError : public Error {
 public:
  using Error::Error;
  int exit_code() const override { return exit_usage; }
};

/// For a `name` that is none of the `choices`; `kind` is what they are, such as "back end".
inline UsageError unknown_name(const std::string& kind, std::string_view name,
                               const Strings& choices) {
  return UsageError("unknown " + kind + " '" + std::string(name) + "'",
                    did_you_mean(name, choices) + "Choose from: " + join(choices, ", ") + ".");
}

}  // namespace kokkosctl
