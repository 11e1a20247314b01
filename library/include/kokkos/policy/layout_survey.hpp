// Chooses the order of an MDRange that names none, from the Views that its functor holds.
#pragma once

#include <kokkos/policy/box.hpp>
#include <kokkos/runtime/tracker.hpp>

#include <cstdint>
#include <type_traits>

namespace Kokkos::detail {

// Looks at the allocation of each View that the calling thread copies. It measures no time, so a
// program gets the same order, and the same bits, in every run.
class LayoutSurvey : BorrowScope {
 public:
  // `left` says that the loop's dimension 0 is the functor's first index, and not its last.
  LayoutSurvey(const Loop& loop, bool left);

  // A loop with tiles keeps its order, and so does one that is too short to gain.
  static bool is_worthwhile(const Loop& loop);

  // True if there are Views as large as the loop, and all of them run along its last dimension.
  bool favours_flip() const { return for_flip_ && !against_flip_; }

 private:
  static void count(BorrowScope& survey, const Record& record);

  const Loop& loop_;
  bool left_;
  std::int64_t points_;
  bool for_flip_ = false;
  bool against_flip_ = false;
};

// A lambda's members cannot be listed, but its copy constructor visits them all.
template <class Functor>
bool views_favour_flip(const Loop& loop, bool left, [[maybe_unused]] const Functor& functor) {
  if constexpr (std::is_trivially_copyable_v<Functor> || !std::is_copy_constructible_v<Functor>) {
    return false;
  } else {
    if (!LayoutSurvey::is_worthwhile(loop)) return false;
    LayoutSurvey survey(loop, left);  // NOLINT(misc-const-correctness): the copy changes it
    static_cast<void>(Functor(functor));
    return survey.favours_flip();
  }
}

}  // namespace Kokkos::detail
