// Sorting: sort, sort_by_key, BinSort, and the sorts inside a team kernel.
#pragma once

#include <Kokkos_NestedSort.hpp>
#include <kokkos/algorithms/sort/bin_ops.hpp>
#include <kokkos/algorithms/sort/bin_sort.hpp>
#include <kokkos/algorithms/sort/sort.hpp>
