// For `kokkosctl doctor`: starts HPX's runtime, and runs a task.
#include <hpx/init_runtime_local/init_runtime_local.hpp>
#include <hpx/version.hpp>

#include <cstdio>

int main(int argc, char** argv) {
  const auto task = [] {
    std::printf("a task runs on HPX %s\n", hpx::full_version_as_string().c_str());
    return hpx::local::finalize();
  };
  return hpx::local::init(task, argc, argv);
}
