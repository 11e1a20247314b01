# The Spack recipe. It builds the last commit of the checkout that holds it.
from __future__ import annotations

from pathlib import Path

from spack_repo.builtin.build_systems.cmake import CMakePackage

from spack.package import *


class Kokkosctl(CMakePackage):
    """An independent C++20 implementation of the Kokkos programming model, and a tool that
    detects the hardware, builds the library for it, starts projects and benchmarks machines."""

    git = Path(__file__).resolve().parents[5].as_uri()

    # Spack's directive hides Python's own function of this name, which mypy still sees.
    license("Apache-2.0 WITH LLVM-exception")  # type: ignore[call-arg]

    version("main", branch="main")

    depends_on("cxx", type="build")
    depends_on("cli11@2.1:", type="build")
    depends_on("fmt@8.1:", type="build")
    depends_on("nlohmann-json@3.10:", type="build")
    depends_on("expat")
    depends_on("hwloc@2.1:")
    # kokkosctl compiles the library on the machine where it runs.
    depends_on("cmake@3.22:", type=("build", "run"))
    depends_on("ninja", type="run")

    conflicts("%gcc@:11", msg="kokkosctl needs C++20 as in GCC 12")
    requires("platform=linux")

    build_targets = ["kokkosctl"]

    def cmake_args(self) -> list[str]:
        return [
            self.define("KOKKOSCTL_BUILD_TESTS", False),
            self.define("KOKKOSCTL_BUILD_BENCHMARKS", False),
        ]

    def install(self, spec: Spec, prefix: Prefix) -> None:
        cmake = spec["cmake"].command
        cmake("--install", self.build_directory, "--component", "kokkosctl")
