// The traits that tell what role a type has: is_execution_space, is_reducer and the rest.
#pragma once

#include <kokkos/policy/properties.hpp>
#include <kokkos/policy/team_member.hpp>
#include <kokkos/view/traits.hpp>
