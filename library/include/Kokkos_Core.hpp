// The core of the Kokkos API: spaces, Views, policies, parallel patterns and copies.
#pragma once

#include <kokkos/base/base.hpp>
#include <kokkos/compat/array_proxies.hpp>
#include <kokkos/compat/custom_elements.hpp>
#include <kokkos/compat/impl.hpp>
#include <kokkos/compat/macros.hpp>
#include <kokkos/compat/view_hooks.hpp>
#include <kokkos/compat/view_offset.hpp>
#include <kokkos/compat/view_parts.hpp>
#include <kokkos/copy/local_deep_copy.hpp>
#include <kokkos/copy/mirror.hpp>
#include <kokkos/copy/resize.hpp>
#include <kokkos/extras/crs.hpp>
#include <kokkos/extras/hwloc.hpp>
#include <kokkos/extras/iterator.hpp>
#include <kokkos/extras/mdspan.hpp>
#include <kokkos/extras/memory_pool.hpp>
#include <kokkos/extras/submdspan.hpp>
#include <kokkos/extras/unique_token.hpp>
#include <kokkos/extras/work_graph.hpp>
#include <kokkos/parallel/elements.hpp>
#include <kokkos/parallel/nested.hpp>
#include <kokkos/parallel/parallel_for.hpp>
#include <kokkos/parallel/parallel_reduce.hpp>
#include <kokkos/parallel/parallel_scan.hpp>
#include <kokkos/parallel/team_limits.hpp>
#include <kokkos/policy/comparing_reducers.hpp>
#include <kokkos/policy/location_reducers.hpp>
#include <kokkos/runtime/lifecycle.hpp>
#include <kokkos/runtime/malloc.hpp>
#include <kokkos/runtime/partition.hpp>
#include <kokkos/runtime/tools.hpp>
#include <kokkos/view/subview.hpp>

#ifdef KOKKOS_ENABLE_TASKDAG
#include <kokkos/tasking/spawn.hpp>
#endif

#ifndef KOKKOS_LEAN_HEADERS
#include <kokkos/compat/standard_headers.hpp>
#endif
