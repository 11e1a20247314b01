// The launches of the Checked back end, which exist only in a Checked build. They run the host
// engine's kernels a point or a team thread at a time.
#pragma once

#include <kokkos/host/launch.hpp>

namespace Kokkos::detail::checked {

void launch(const Loop& loop, const host::Kernel<Box>& kernel, const host::Reduction* reduction);
void launch(const League& league, const host::Kernel<host::TeamShare>& kernel,
            const host::Reduction* reduction);
void launch_scan(const Loop& loop, const host::Kernel<Box>& count, const host::Kernel<Box>& commit,
                 const host::Reduction& reduction);

// A barrier, in a team of the Checked back end. At a collective, the threads also exchange values.
enum class Meeting : unsigned char { barrier, collective };
void wait_for_team(Meeting meeting);

}  // namespace Kokkos::detail::checked
