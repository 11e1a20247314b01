// The core of the Kokkos API: spaces, Views, policies, parallel patterns and copies.
#pragma once

#include <kokkos/base/base.hpp>
#include <kokkos/policy/location_reducers.hpp>
#include <kokkos/policy/mdrange.hpp>
#include <kokkos/policy/nested.hpp>
#include <kokkos/policy/results.hpp>
#include <kokkos/policy/team.hpp>
#include <kokkos/runtime/lifecycle.hpp>
#include <kokkos/runtime/malloc.hpp>
#include <kokkos/runtime/partition.hpp>
#include <kokkos/runtime/tools.hpp>
#include <kokkos/view/subview.hpp>
