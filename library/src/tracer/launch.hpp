// One kernel, or one queued copy, for as long as the calling thread runs it.
#pragma once

#include "tracer/region.hpp"
#include "tracer/survey.hpp"

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace Kokkos::detail::tracer {

struct KernelFacts {
  const char* kind;  // "for", "reduce" or "scan"
  const void* code;
  Span functor;
  const void* frame;  // the launcher's, below which the stack is the kernel's
  std::int64_t points;
  bool gpu_would_flip = false;
  std::optional<std::int64_t> first_index{};  // of a RangePolicy
  int team_size = 0;
  int vector_length = 1;
};

class Launch {
 public:
  // The thread must hold the tracer's lock.
  Launch(InstanceRef where, const KernelFacts& facts);
  explicit Launch(InstanceRef where);  // a copy
  ~Launch();
  Launch(const Launch&) = delete;
  Launch& operator=(const Launch&) = delete;

  // Runs the program's own code, with the checks on.
  template <class Code>
  void run(const Code& code) const {
    struct Unmuted {
      ~Unmuted() { self.muted = before; }
      int before = std::exchange(self.muted, 0);
    } const unmuted;
    code();
  }

  // Memory outside the arena that the kernel may use.
  void allow(const void* memory, std::size_t bytes);
  bool reaches(Address at);

  // Comes before each access to the arena that takes the slow path.
  void visit(Region& region, Use use);

  // A result that goes to the host makes that wait for the instance.
  void stores_result(bool on_host) { (on_host ? awaited_ : stores_results_) = true; }
  void writes_outside(const Span& target) { target_ = target; }

  // A race is decided after its access, so the stack has to be taken beforehand.
  void note_stack(const void* site);
  checked::Stack stack_at(const void* site) const;
  checked::Stack stack_of(Cell earlier) const;

  // Where a barrier is missing, the race says more than that a value was not there yet.
  void submit_unless_raced(const Region& region, checked::Finding finding);
  void submit_held();

  bool is_copy() const { return facts_.code == nullptr; }
  bool has_teams() const { return facts_.team_size > 0; }
  std::optional<std::int64_t> index_of(Cell strand) const;

  const Key key;
  const unsigned instance;
  const std::string name;
  const std::size_t name_hash;
  Survey survey;

 private:
  KernelFacts facts_;
  std::vector<Region*> visited_;
  std::vector<Span> allowed_;
  std::map<const void*, checked::Stack> stacks_;
  std::vector<std::pair<const Region*, checked::Finding>> held_;
  Span target_{};
  bool awaited_ = false;
  bool stores_results_ = false;
  bool has_read_program_ = false;
};

}  // namespace Kokkos::detail::tracer
