// Decides, for each fence of the program's, whether a GPU would need it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string_view>

#include "profile.hpp"

namespace profiler {

/// What the program's own code did between two calls into Kokkos.
struct HostWork {
  double seconds = 0;
  std::uint64_t watched_calls = 0;  // to a clock or to MPI
};

/// It keeps the queues that a GPU would have, whatever the back end. A fence is judged when the
/// program's next operation shows what came after it.
class FenceWatch {
 public:
  /// Whether a fence with this device number waits for every queue.
  static bool is_global(std::uint32_t queue);

  void host_worked(const HostWork& work);

  // The program's own operations.
  void begin_work(std::uint32_t queue);
  void begin_wait_for_all();
  void begin_fence(Fence& fence, std::string_view label, std::uint32_t queue);
  void end_fence(double seconds);

  // The effects of any operation, the library's own too.
  void queued(std::uint32_t queue, extension::Completion completion);
  void waited(std::uint32_t queue);

  /// Work may have been queued unseen, until the next global fence.
  void lose_track();

 private:
  struct Unjudged {
    Fence* fence;
    bool idle;
    bool doubles_fence;   // it came straight after another
    bool serves_host;     // the host may have been waiting for a copy or a result
    bool states_purpose;  // its label says that the host needs it
    std::optional<std::uint32_t> only_queue;  // if it waited for one alone
  };

  /// Ends the latest fence's case. Returns it if it had something to wait for, and yet the host
  /// made no visible use of the wait.
  std::optional<Unjudged> unused_wait();

  std::map<std::uint32_t, bool> busy_;  // queues with work, and whether the host awaits any of it
  std::optional<Unjudged> latest_;
  HostWork since_;
  std::optional<double> least_between_launches_;  // of the host's time
};

}  // namespace profiler
