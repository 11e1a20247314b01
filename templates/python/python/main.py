"""Cools a plate with the C++ kernels, and checks the answer. It takes Kokkos's --kokkos-* flags."""

import sys

import heat
import kokkos_dlpack
import numpy


def main(flags: list[str]) -> int:
    heat.initialize(*flags)
    points, steps, rate = 65, 200, 0.2
    wave = numpy.sin(numpy.linspace(0, numpy.pi, points))
    start = numpy.outer(wave, wave)

    plate = heat.diffuse(start, rate, steps)

    # The mirror is a copy only if the plate is on a device, and NumPy shares its memory.
    result = numpy.asarray(kokkos_dlpack.create_mirror_view_and_copy(plate))
    # This hill keeps its shape, and shrinks by the same factor in each step.
    factor = 1 - 8 * rate * numpy.sin(numpy.pi / 2 / (points - 1)) ** 2
    correct = numpy.allclose(result, factor**steps * start, rtol=1e-10, atol=1e-12)
    left = heat.total_heat(plate) / start.sum()
    print(f"heat on {kokkos_dlpack.execution_space()}")
    print(f"{left:.1%} of the heat is left after {steps} steps:", "correct" if correct else "WRONG")
    return 0 if correct else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
