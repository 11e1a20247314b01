// Choosing a back end from hardware and tools.
#include "sandbox.hpp"
#include "store/library.hpp"

namespace kokkosctl {
namespace {

Gpu card(const std::string& name) {
  const auto* arch = architectures().gpu_named(name);
  return {.vendor = arch->vendor, .name = name, .arch = arch, .has_driver = true};
}

Machine machine_with(const std::vector<Gpu>& gpus) {
  Machine machine;
  machine.cpu.cores = 8;
  machine.gpus = gpus;
  return machine;
}

Toolchains tools(const std::string& cuda_version, bool has_openmp = true) {
  return {.cxx = {{"c++", "/bin/c++", "Clang", "19.1.7"}, "x86_64", has_openmp},
          .gpus = {Tool{"nvcc", "/bin/nvcc", "CUDA", cuda_version}}};
}

}  // namespace

TEST_CASE("a toolkit must be neither too old nor too new for the card", "[modules]") {
  const auto obstacle = [](const std::string& version, const std::string& name) -> std::string {
    return gpu_obstacle(tools(version).gpu(GpuVendor::nvidia), *card(name).arch)
        .value_or(Error("none"))
        .what();
  };
  CHECK(obstacle("12.9", "v100") == "none");
  CHECK(obstacle("13.0", "v100") == "CUDA 13.0 has dropped VOLTA70 (sm_70)");
  CHECK(obstacle("12.6", "b200") == "CUDA 12.6 is too old for BLACKWELL100 (sm_100)");
  CHECK(obstacle("12.10", "b200") == "none");
  CHECK(obstacle("11.8", "a100") == "CUDA 11.8 cannot compile C++20");
}

TEST_CASE("a GPU that cannot be used leaves the CPU, and the reason says why", "[modules]") {
  Machine machine = machine_with({card("v100")});
  Toolchains toolchains = tools("12.4");
  REQUIRE(recommend(machine, toolchains).backend.name == "cuda");
  std::string cause;
  SECTION("dropped") {
    toolchains = tools("13.0");
    cause = "CUDA 13.0 has dropped VOLTA70";
  }
  SECTION("no toolkit") {
    toolchains.gpu(GpuVendor::nvidia).path.clear();
    cause = "the CUDA compiler 'nvcc' is missing";
  }
  SECTION("no driver") {
    machine.gpus[0].has_driver = false;
    cause = "its driver does not answer";
  }
  const Recommendation choice = recommend(machine, toolchains);
  CHECK(choice.backend == Backend::openmp);
  CHECK_THAT(choice.reason, support::contains(cause));
}

TEST_CASE("every usable kind of GPU is built for, once", "[modules]") {
  const Machine machine = machine_with({card("p4"), card("h100"), card("a100"), card("h200")});
  const Strings usable{"HOPPER90", "AMPERE80"};
  CHECK(architecture_names(nullptr, recommend(machine, tools("13.0")).gpus) == usable);
  CHECK(architecture_names(nullptr, gpu_architectures(machine, GpuVendor::nvidia,
                                                      tools("13.0").gpu(GpuVendor::nvidia))) ==
        usable);
}

TEST_CASE("a dump is judged by its hardware alone, and by most of its GPUs", "[modules]") {
  Machine machine = machine_with({card("t4"), card("mi210"), card("mi210")});
  machine.topology = "node.xml";
  CHECK(recommend(machine, {}).backend.name == "hip");
}

TEST_CASE("without OpenMP the host back end is Serial", "[modules]") {
  CHECK(recommend(machine_with({}), tools("13.0", false)).backend == Backend::serial);

  Configuration configuration;
  configuration.backend = backend_for(GpuVendor::nvidia);
  for (const bool has_openmp : {true, false}) {
    configuration.toolchains = tools("13.0", has_openmp);
    CHECK(contains(library_options(configuration), "-DKokkos_ENABLE_OPENMP=ON") == has_openmp);
  }
}

}  // namespace kokkosctl
