// A temporary folder in which tests run programs, apart from the machine's GPUs and the user's
// store.
#pragma once

#include <string>

#include "base/process.hpp"
#include "support/catch.hpp"

namespace kokkosctl {

inline const fs::path source_dir = KOKKOSCTL_SOURCE_DIR;
inline const fs::path binary_dir = KOKKOSCTL_BINARY_DIR;

/// True if `tool` is missing. The run is then reported as skipped, unless a test fails.
bool skips_without(const std::string& tool);

struct Outcome {
  ExitStatus status;
  std::string output;
  std::string errors;
};

class Sandbox {
 public:
  Sandbox();

  /// Something in the sandbox. Programs start in "work"; "mocks" leads the PATH.
  fs::path path(const fs::path& name) const { return root_.path() / name; }

  /// Writes a file, with its folders, and returns its path.
  fs::path write(const fs::path& name, const std::string& contents) const;
  std::string read(const fs::path& name) const { return read_file_or_nothing(path(name)); }

  /// Puts a shell script on the PATH. In it, $SANDBOX is the sandbox's folder.
  fs::path mock(const std::string& program, const std::string& script) const;

  Outcome run(const Strings& arguments) const;

  /// Runs the kokkosctl in "prefix". Its process id is then in the file "pid".
  Outcome kokkosctl(const Strings& arguments) const;

  /// The same, for a command that must succeed.
  Outcome succeed(const Strings& arguments) const;

  /// Checks a document against a schema in share/schemas.
  void check_schema(const std::string& schema, const std::string& document) const;

  /// What inspect_page.js finds in the page, as JSON, in a browser's window of this width.
  std::string inspect(const std::string& page, int width) const;

  Variables variables;
  fs::path folder;  // where programs start

 private:
  TemporaryPath root_;
};

/// Has kokkosctl with stand-ins for the library, the benchmarks and a template ("stand-in"), on a
/// Zen 3 machine with no GPU and a mock of CUDA 13.0.
class MockedSandbox : public Sandbox {
 public:
  MockedSandbox();

  void add_h100() const;
  void set_cuda_version(const std::string& version) const;

  /// A render node in that PCI slot, and an icpx that runs `script` unless asked for its version.
  void add_intel_gpu(int slot, const std::string& pci_id) const;
  void set_oneapi_version(const std::string& version, const std::string& script = {});

  /// How often the stand-in library has been compiled.
  std::size_t library_builds() const { return split(read("library-builds"), '\n').size(); }

  /// Runs `script` whenever the stand-in library is compiled.
  void during_library_build(const std::string& script) const;

  /// Checks the exit code and the whole message, and that nothing was written.
  void check_refusal(const Strings& arguments, int code, const std::string& message) const;
};

}  // namespace kokkosctl
