// Reads a file, and replaces one whole or not at all, with POSIX calls.
#include "io/file.hpp"

#include <kokkos/base/error.hpp>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstring>
#include <utility>

namespace Kokkos::detail::io {
namespace {

// With its final slash, or empty.
std::string folder_of(const std::string& path) { return path.substr(0, path.rfind('/') + 1); }

// Unlike realpath, this also follows a link to a file that is still to be made. The caller's stat
// has ruled out a loop.
std::string behind_links(std::string path) {
  char link[PATH_MAX];
  for (ssize_t length = 0; (length = readlink(path.c_str(), link, sizeof link)) > 0;)
    path = (link[0] == '/' ? "" : folder_of(path)).append(link, static_cast<std::size_t>(length));
  return path;
}

}  // namespace

void cannot_read(const std::string& path, const std::string& reason) {
  throw_error("Kokkos::IO: cannot read \"%s\": %s.", path.c_str(), reason.c_str());
}

void cannot_write(const std::string& path, const std::string& reason) {
  throw_error("Kokkos::IO: cannot write \"%s\": %s.", path.c_str(), reason.c_str());
}

OpenFile::~OpenFile() {
  if (number >= 0) close(number);
}

InputFile::InputFile(std::string path) : path_(std::move(path)) {
  // Without O_NONBLOCK, opening a pipe would wait for a writer.
  file_.number = open(path_.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  struct stat status{};
  if (file_.number < 0 || fstat(file_.number, &status) != 0) refuse(std::strerror(errno));
  if (!S_ISREG(status.st_mode)) refuse("it is not a regular file");
  bytes_left_ = static_cast<std::uint64_t>(status.st_size);
}

void InputFile::read(void* to, std::size_t bytes) {
  for (std::size_t done = 0; done < bytes;) {
    const ssize_t count = ::read(file_.number, static_cast<char*>(to) + done, bytes - done);
    if (count == 0) refuse("it became shorter while it was read");
    if (count < 0 && errno != EINTR) refuse(std::strerror(errno));
    if (count > 0) done += static_cast<std::size_t>(count);
  }
  bytes_left_ -= bytes;
}

OutputFile::OutputFile(std::string path) : path_(std::move(path)) {
  struct stat status{};
  const bool exists = stat(path_.c_str(), &status) == 0;
  if (!exists && (errno != ENOENT || path_.empty())) fail();
  if (exists && !S_ISREG(status.st_mode)) {
    file_.number = open(path_.c_str(), O_WRONLY | O_CLOEXEC);
    if (file_.number < 0) fail();
    return;
  }
  // A rename would replace a file that its owner has made read-only.
  if (exists && access(path_.c_str(), W_OK) != 0) fail();
  target_ = behind_links(path_);
  const unsigned permissions = exists ? status.st_mode & 0777 : 0666;
  open_draft(permissions);
  // This restores what the umask took. A file system with no permissions may refuse, harmlessly.
  if (exists) fchmod(file_.number, permissions);
}

// Ranks on other nodes may have this process's number, so a name that is taken is passed over.
void OutputFile::open_draft(unsigned permissions) {
  static std::atomic<unsigned> drafts{0};
  const std::string stem = folder_of(target_) + ".kokkos-draft-" + std::to_string(getpid()) + "-";
  do {
    draft_ = stem + std::to_string(drafts++);
    file_.number = open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, permissions);
  } while (file_.number < 0 && errno == EEXIST);
  if (file_.number < 0) fail();
}

OutputFile::~OutputFile() {
  if (!draft_.empty()) unlink(draft_.c_str());
}

void OutputFile::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(file_.number, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) fail();
    if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
  }
}

void OutputFile::commit() {
  // A network file system may report a full disk only now.
  if (close(std::exchange(file_.number, -1)) != 0) fail();
  if (!draft_.empty() && std::rename(draft_.c_str(), target_.c_str()) != 0) fail();
  draft_.clear();
}

void OutputFile::fail() const { cannot_write(path_, std::strerror(errno)); }

}  // namespace Kokkos::detail::io
