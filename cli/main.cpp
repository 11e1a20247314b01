// kokkosctl: runs one command, and turns its outcome into a message and an exit code.
#include "base/error.hpp"
#include "base/signals.hpp"
#include "base/terminal.hpp"
#include "command_line.hpp"

namespace kokkosctl {
namespace {

int run_and_report(const Strings& arguments) {
  try {
    return run_command_line(arguments);
  } catch (const Error& error) {
    print_error(error.what(), error.hint());
    return error.exit_code();
  } catch (const std::exception& error) {
    print_error(error.what(), "");
    return exit_failure;
  }
}

}  // namespace
}  // namespace kokkosctl

int main(int argc, char** argv) {
  kokkosctl::catch_signals();
  try {
    const int code = kokkosctl::run_and_report({argv + 1, argv + argc});
    kokkosctl::throw_if_interrupted();
    return code;
  } catch (kokkosctl::Interrupted interruption) {
    kokkosctl::die_of(interruption);
  }
}
