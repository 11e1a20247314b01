// The sorts inside a team kernel: sort_team, sort_thread and their by-key forms.
#pragma once

#include <Kokkos_Core.hpp>
#include <kokkos/algorithms/sort/nested_sort.hpp>
