// The part of a task that knows the functor's type: how it is laid out, made, run and destroyed.
#pragma once

#include <kokkos/tasking/nodes.hpp>

#include <cstddef>
#include <new>
#include <type_traits>

namespace Kokkos::detail::tasking {

template <class Functor, class Member>
concept TaskFunctor =
    (std::is_void_v<typename Functor::value_type> && std::is_invocable_v<Functor&, Member&>) ||
    std::is_invocable_v<Functor&, Member&, typename Functor::value_type&>;

KOKKOS_FUNCTION constexpr std::size_t aligned(std::size_t offset, std::size_t alignment) {
  return (offset + alignment - 1) / alignment * alignment;
}

template <class Functor, class Member>
struct Body {
  static_assert(TaskFunctor<Functor, Member>,
                "A task needs a value_type, and an operator() that takes the scheduler's "
                "member_type& and then, unless the value_type is void, a value_type&.");

  static constexpr bool has_result = !std::is_void_v<typename Functor::value_type>;
  using Result = std::conditional_t<has_result, typename Functor::value_type, char>;
  static_assert(alignof(Functor) <= memory_alignment && alignof(Result) <= memory_alignment,
                "A task and its result can be aligned to at most 64 bytes.");

  static constexpr std::size_t functor_offset = aligned(sizeof(Task), alignof(Functor));
  static constexpr std::size_t result_offset =
      aligned(functor_offset + sizeof(Functor), alignof(Result));
  static constexpr std::size_t bytes = result_offset + (has_result ? sizeof(Result) : 0);

  template <class Given>
  KOKKOS_FUNCTION static void construct(Task& task, Given&& functor) {
    ::new (task.at(functor_offset)) Functor(static_cast<Given&&>(functor));
    if constexpr (has_result) ::new (task.at(result_offset)) Result();
    task.result_offset = result_offset;
  }

  // Called by each thread of the task. The functor goes as soon as it has finished, and with it its
  // futures. So a finished task keeps no other alive, and freeing one never leads on to the next.
  KOKKOS_FUNCTION static void run(Task& task, void* untyped_member) {
    Member& member = *static_cast<Member*>(untyped_member);
    Functor& functor = *static_cast<Functor*>(task.at(functor_offset));
    if constexpr (has_result)
      functor(member, *static_cast<Result*>(task.at(result_offset)));
    else
      functor(member);
    member.team_barrier();
    if (member.team_rank() != 0 || task.respawned) return;
    functor.~Functor();
    task.code = nullptr;
    // Either side may drop the last future of a GPU's task, and neither can call the other's code.
    if constexpr (!std::is_trivially_destructible_v<Result> &&
                  !Member::execution_space::backend.device_code)
      task.code = &destroy_result;
  }

 private:
  KOKKOS_FUNCTION static void destroy_result(Task& task, void* /*member*/) {
    static_cast<Result*>(task.at(result_offset))->~Result();
  }
};

}  // namespace Kokkos::detail::tasking
