// The tasks of Kokkos 4: TaskScheduler, futures, host_spawn, task_spawn, respawn and wait.
#pragma once

#include <Kokkos_Core.hpp>
#include <kokkos/tasking/spawn.hpp>
