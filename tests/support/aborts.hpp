// REQUIRE_ABORTS_WITH(statement, "text"): the statement aborts the program, which prints the text.
//
// OpenMP and GPU runtimes do not survive fork(). So the test program runs again, for the current
// test case alone, and only that second process runs the statement. A test case must therefore take
// the same path each time it runs. Put a statement that has bare commas in parentheses.
#pragma once

#include <string>

#include "support/catch.hpp"

namespace support {

// One arrival at one REQUIRE_ABORTS_WITH.
class AbortCheck {
 public:
  AbortCheck(const char* file, int line);

  // True in the process that was started to run this statement.
  bool runs_here() const;

  // For that process, when the statement has not aborted.
  [[noreturn]] static void leave(const char* reason);

  // In the first process, starts the second and asserts on how it ends.
  void require(const std::string& text) const;

 private:
  std::string site_;
};

}  // namespace support

#define REQUIRE_ABORTS_WITH(STATEMENT, TEXT)                     \
  do {                                                           \
    const ::support::AbortCheck abort_check(__FILE__, __LINE__); \
    if (abort_check.runs_here()) {                               \
      try {                                                      \
        STATEMENT;                                               \
      } catch (...) {                                            \
        ::support::AbortCheck::leave("the statement threw");     \
      }                                                          \
      ::support::AbortCheck::leave("the statement returned");    \
    }                                                            \
    abort_check.require(TEXT);                                   \
  } while (false)
