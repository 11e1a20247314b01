// Advisory file locks.
#include "base/lock.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <cerrno>

#include "base/signals.hpp"
#include "base/terminal.hpp"

namespace kokkosctl {
namespace {

Descriptor open_lock(const fs::path& file) {
  Descriptor lock(open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  if (!lock.is_open()) throw Error(cannot("write", file));
  return lock;
}

}  // namespace

Descriptor lock_file(const fs::path& file, const std::string& subject) {
  Descriptor lock = open_lock(file);
  if (flock(lock.number(), LOCK_EX | LOCK_NB) == 0) return lock;
  if (errno == EWOULDBLOCK) print_status("Waiting", "for another build of " + subject);
  while (true) {
    throw_if_interrupted();
    if (flock(lock.number(), LOCK_EX) == 0) return lock;
    if (errno != EINTR) {
      throw Error(cannot("lock", file), "Use a folder on a file system that supports flock.");
    }
  }
}

Descriptor try_lock_file(const fs::path& file) {
  Descriptor lock = open_lock(file);
  if (flock(lock.number(), LOCK_EX | LOCK_NB) != 0) lock.close();
  return lock;
}

}  // namespace kokkosctl
