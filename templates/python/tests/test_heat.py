"""Compares the C++ kernels with plain NumPy."""

import importlib.util
import unittest

import heat
import kokkos_dlpack
import numpy
from kokkos_dlpack import KokkosError, View

heat.initialize()
HAS_GPU = kokkos_dlpack.execution_space() in ("Cuda", "HIP", "SYCL")


class Heat(unittest.TestCase):
    def test_a_step(self) -> None:
        for shape in (2, 2), (3, 3), (40, 71):  # an oblong, so that swapped indices show
            u = numpy.random.default_rng(1).random(shape)
            expected = u.copy()
            neighbours = u[:-2, 1:-1] + u[2:, 1:-1] + u[1:-1, :-2] + u[1:-1, 2:]
            expected[1:-1, 1:-1] += 0.2 * (neighbours - 4 * u[1:-1, 1:-1])
            numpy.testing.assert_allclose(heat.diffuse(u, 0.2, 1).tolist(), expected)

    def test_the_total_of_a_part_of_a_plate(self) -> None:
        numbers = numpy.arange(100.0).reshape(10, 10)
        plate = View.zeros(numbers.shape)
        kokkos_dlpack.deep_copy(plate, numbers)
        self.assertEqual(heat.total_heat(plate[2:5, ::2]), numbers[2:5, ::2].sum())

    def test_a_mistake_is_an_exception_and_no_crash(self) -> None:
        plate = View.zeros((3, 3))
        self.assertRaisesRegex(KokkosError, "two different Views", heat.step, plate, plate, 0.2)
        self.assertRaisesRegex(KokkosError, "needs rank 2", heat.total_heat, View.zeros(3))
        self.assertRaisesRegex(TypeError, "not a real number", heat.step, plate, plate, "fast")

    @unittest.skipUnless(HAS_GPU and importlib.util.find_spec("cupy"), "needs a GPU and CuPy")
    def test_cupy_shares_a_plate(self) -> None:
        import cupy

        now, after = View.zeros((3, 3)), View.zeros((3, 3))
        written, read = cupy.from_dlpack(now), cupy.from_dlpack(after)
        written[1, 1] = 8
        heat.step(after, now, 0.125)
        self.assertEqual(read.tolist(), [[0, 0, 0], [0, 4, 0], [0, 0, 0]])
