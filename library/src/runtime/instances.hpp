// The inside of an execution-space instance: what host and GPU instances have in common.
#pragma once

#include <kokkos/runtime/instance.hpp>

#include "runtime/record.hpp"

#include <iosfwd>

namespace Kokkos::detail {

class Instance : public Record {
 public:
  Instance(Backend kind, int gpu) : backend(kind), device(gpu) {}

  // Returns once all work that was given to the instance before the call has finished.
  virtual void wait() = 0;

  virtual int concurrency() const = 0;
  virtual void describe(std::ostream& out, bool verbose) const = 0;

  // A new instance that is to use about `concurrency` of this one's threads.
  virtual Tracker part(int concurrency) const = 0;

  // The instance must be able to reach the memory, as a Placement's can. `bytes` is not 0.
  virtual void copy_bytes(void* to, const void* from, std::size_t bytes) = 0;
  virtual void set_bytes(void* to, unsigned char value, std::size_t bytes) = 0;

  // Hears of each array that is allocated on the instance, in case queued work may outlive it.
  virtual void keep_for_queued_work(const Tracker& /*allocation*/) {}

  const Backend backend;
  const int device;
  unsigned id = 1;
};

// Gives a new instance its id and its first owner.
Tracker enrol(Instance* instance);

// The instance that `where` names. Aborts with an explanation if Kokkos is not running.
Instance& resolve(InstanceRef where);

// Whether the back ends have been started and not yet stopped.
bool running();
void require_running(const char* action);

}  // namespace Kokkos::detail
