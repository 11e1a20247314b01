// How a thread gives way where there are no tasks. A back end that has them supplies its own.
#include <kokkos/base/suspension.hpp>

#include <thread>

#ifndef KOKKOS_ENABLE_HPX
void Kokkos::detail::Patience::give_way(unsigned /*turns_so_far*/) { std::this_thread::yield(); }
#endif
