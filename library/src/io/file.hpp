// Files that are read or written in order, whose every failure throws and names the path.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace Kokkos::detail::io {

// Each throws std::runtime_error: `Kokkos::IO: cannot read "PATH": REASON.`
[[noreturn]] void cannot_read(const std::string& path, const std::string& reason);
[[noreturn]] void cannot_write(const std::string& path, const std::string& reason);

// Owns a file descriptor.
struct OpenFile {
  OpenFile() = default;
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;
  ~OpenFile();

  int number = -1;
};

// A regular file, so that its length is known before any of it is used.
class InputFile {
 public:
  explicit InputFile(std::string path);

  std::uint64_t bytes_left() const { return bytes_left_; }
  void read(void* to, std::size_t bytes);
  [[noreturn]] void refuse(const std::string& reason) const { cannot_read(path_, reason); }

 private:
  std::string path_;
  OpenFile file_;
  std::uint64_t bytes_left_ = 0;
};

// Writes to a draft beside the path, which takes the path's place only in commit(). A pipe or a
// device cannot be replaced, and is written directly.
class OutputFile {
 public:
  explicit OutputFile(std::string path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view bytes);
  void commit();

 private:
  void open_draft(unsigned permissions);
  [[noreturn]] void fail() const;

  std::string path_;
  std::string target_;  // the path, at the end of its symbolic links
  std::string draft_;   // empty if there is none
  OpenFile file_;
};

}  // namespace Kokkos::detail::io
