// UniqueToken: a small number that no other running thread holds, to index per-thread storage.
#pragma once

#include <kokkos/extras/token_table.hpp>
#include <kokkos/parallel/nested.hpp>

#include <cstddef>

namespace Kokkos::Experimental {

// Instance: unique among the holders of one UniqueToken and its copies.
// Global: unique among the holders of all Global tokens of the execution space, on any instance.
enum class UniqueTokenScope { Instance, Global };

// Hands each running thread a number below size() that no other thread holds, until it releases it.
//
//   Kokkos::Experimental::UniqueToken<> tokens;
//   Kokkos::View<double**> workspace("workspace", tokens.size(), m);
//   Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) {
//     const int mine = tokens.acquire();
//     solve(i, Kokkos::subview(workspace, mine, Kokkos::ALL));
//     tokens.release(mine);
//   });
template <class ExecutionSpace = DefaultExecutionSpace,
          UniqueTokenScope Scope = UniqueTokenScope::Instance>
class UniqueToken {
 public:
  using execution_space = ExecutionSpace;
  using size_type = int;

  // As many tokens as threads can run at once. A host thread that asks again before it releases
  // gets the token that it holds.
  UniqueToken(const execution_space& space = execution_space())
      : table_(Scope == UniqueTokenScope::Global
                   ? detail::TokenTable::of_backend(space.instance_ref())
                   : detail::TokenTable::of_instance(space.instance_ref())) {}

  // With fewer tokens than threads, acquire() waits for a free one.
  UniqueToken(size_type size, const execution_space& space = execution_space())
      : table_(detail::TokenTable::of_size(space.instance_ref(), size)) {
    static_assert(Scope == UniqueTokenScope::Instance,
                  "A UniqueToken of Global scope takes no size. Use UniqueTokenScope::Instance.");
  }

  KOKKOS_FUNCTION size_type size() const noexcept { return table_.size(); }
  KOKKOS_FUNCTION size_type acquire() const noexcept { return table_.acquire(); }
  KOKKOS_FUNCTION void release(size_type token) const noexcept { table_.release(token); }

 private:
  detail::TokenTable table_;
};

// Holds a token until the end of the scope.
template <class ExecutionSpace, UniqueTokenScope Scope = UniqueTokenScope::Instance>
class AcquireUniqueToken {
 public:
  using exec_space = ExecutionSpace;
  using token_type = UniqueToken<ExecutionSpace, Scope>;
  using size_type = typename token_type::size_type;

  KOKKOS_FUNCTION AcquireUniqueToken(token_type tokens)
      : tokens_(static_cast<token_type&&>(tokens)), token_(tokens_.acquire()) {}
  KOKKOS_FUNCTION ~AcquireUniqueToken() { tokens_.release(token_); }
  AcquireUniqueToken(const AcquireUniqueToken&) = delete;
  AcquireUniqueToken& operator=(const AcquireUniqueToken&) = delete;

  KOKKOS_FUNCTION size_type value() const { return token_; }

 private:
  token_type tokens_;
  size_type token_;
};

// Holds one token for a whole team. Every thread of the team makes one, at the same point.
template <class Policy>
class AcquireTeamUniqueToken {
 public:
  using exec_space = typename Policy::execution_space;
  using token_type = UniqueToken<exec_space>;
  using size_type = typename token_type::size_type;
  using team_member_type = typename Policy::member_type;

  KOKKOS_FUNCTION AcquireTeamUniqueToken(token_type tokens, const team_member_type& team)
      : tokens_(static_cast<token_type&&>(tokens)), team_(team) {
    Kokkos::single(
        Kokkos::PerTeam(team_), [this](size_type& token) { token = tokens_.acquire(); }, token_);
  }
  KOKKOS_FUNCTION ~AcquireTeamUniqueToken() {
    team_.team_barrier();
    Kokkos::single(Kokkos::PerTeam(team_), [this] { tokens_.release(token_); });
  }
  AcquireTeamUniqueToken(const AcquireTeamUniqueToken&) = delete;
  AcquireTeamUniqueToken& operator=(const AcquireTeamUniqueToken&) = delete;

  KOKKOS_FUNCTION size_type value() const { return token_; }

  // The scratch memory to ask for on its behalf. A broadcast needs none.
  static constexpr std::size_t shmem_size() { return 0; }

 private:
  token_type tokens_;
  team_member_type team_;
  size_type token_ = 0;
};

}  // namespace Kokkos::Experimental
