// The part of tasking that only the host does, and that is compiled once: making and freeing a
// queue, and all that surrounds the launch of its workers.
#pragma once

#include <kokkos/tasking/queue.hpp>

#include <memory>

namespace Kokkos::detail::tasking {

// A new queue for the back end's default instance. The caller gives it its pool.
Queue* open_queue(Backend backend, Memory memory, Tracker& owner);

// Keeps an object until the end of the next wait.
void keep_until_waited(Queue& queue, std::shared_ptr<const void> object);

// The host cannot take the address of a GPU's function, so a kernel writes it here. Unless device
// code is relocatable, each source file is a module of its own, whose functions only its own
// kernels can call. So the same kernel serves as the worker.
struct DeviceCode;
using Launch = void (*)(Queue* queue, DeviceCode* question);
struct DeviceCode {
  Task::Code code = nullptr;
  const void* module = nullptr;
  Launch launch = nullptr;
};

// Calls `launch` with a question in place of a queue.
DeviceCode ask_device(Launch launch, Backend backend, Memory memory);

// The next wait has to run this code. Throws if it already has to run that of another module.
void require_module(Queue& queue, const DeviceCode& code);

// Runs all tasks, and returns when they have finished. On a GPU `launch` is null, as the code that
// was required brings its own.
void run_workers(Queue& queue, Launch launch);

}  // namespace Kokkos::detail::tasking
