"""calls_test.py KERNELS: Python passes a C function the right values, or raises."""

import ctypes
import sys
import unittest

import kokkos_dlpack
import numpy
from kokkos_dlpack import KokkosError, View, check

path = sys.argv.pop(1)
kernels = kokkos_dlpack.initialize(path)


def vector(*values):
    view = View.zeros((len(values),))
    kernels.kokkos_deep_copy(None, view, View.from_dlpack(numpy.array(values, dtype=float)))
    return view


def values_of(view):
    values = numpy.empty(2)
    kernels.kokkos_deep_copy(None, View.from_dlpack(values), view)
    return values.tolist()


class WithSignature(unittest.TestCase):
    def test_any_real_number_becomes_the_double(self):
        for two in 2, 2.0, numpy.int8(2), numpy.float32(2), ctypes.c_int(2), ctypes.c_float(2):
            view = vector(1, 3)
            kernels.scale(view, two)
            self.assertEqual(values_of(view), [2, 6])

    def test_wrong_arguments_raise_and_change_nothing(self):
        view = vector(1, 3)
        for arguments in (view,), (view, 2, 3), (view, "2"), (view, None), (view, 2j), ("x", 2):
            with self.assertRaisesRegex(TypeError, "scale"):
                kernels.scale(*arguments)
        self.assertEqual(values_of(view), [1, 3])

    def test_an_integer_must_be_whole_and_fit(self):
        self.assertEqual(kernels.kokkos_memory_space_name(1), b"Host")
        with self.assertRaisesRegex(OverflowError, "Argument 1 of kokkos_memory_space_name"):
            kernels.kokkos_memory_space_name(2**32 + 1)
        with self.assertRaises(TypeError):
            kernels.kokkos_memory_space_name(1.5)
        with self.assertRaises(OverflowError):
            View.zeros((2**64 + 3,))

    def test_a_view_parameter_takes_nothing_but_a_view_or_an_array(self):
        for wrong in 12345, 1.5, [1.0], b"bytes", ctypes.byref(ctypes.c_double()):
            with self.assertRaisesRegex(TypeError, "Argument 1 of scale: .* not a View"):
                kernels.scale(wrong, 2)
        array = numpy.array([1.0, 3.0])
        if View.zeros(1).space == "host":
            kernels.scale(array, 2)
            self.assertEqual(array.tolist(), [2, 6])
        else:
            self.assertRaisesRegex(KokkosError, "is in Host memory", kernels.scale, array, 2)

    def test_a_pointer_parameter_takes_only_what_it_points_to(self):
        view, count = vector(1, 3), ctypes.c_int()
        for right in count, ctypes.byref(count), ctypes.pointer(count):
            count.value = 0
            kernels.kokkos_view_use_count(view, right)
            self.assertEqual(count.value, 1)
        for wrong in view, 8, ctypes.c_short(), ctypes.byref(ctypes.c_double()), numpy.zeros(1):
            with self.assertRaisesRegex(TypeError, "Argument 2 of kokkos_view_use_count"):
                kernels.kokkos_view_use_count(view, wrong)
        with self.assertRaisesRegex(TypeError, "Argument 2 .* not a View"):
            kernels.kokkos_view_describe(view, view)

    def test_a_handle_from_c_becomes_a_view(self):
        handle = ctypes.c_void_p()
        kernels.kokkos_view_share(vector(1, 3), 0, ctypes.byref(handle))
        kernels.scale(handle, 2)
        self.assertEqual(View(handle).tolist(), [2, 6])

    def test_a_failure_raises_without_check(self):
        with self.assertRaisesRegex(KokkosError, "needs float64"):
            kernels.scale(View.zeros((2,), "float32"), 2)
        self.assertEqual(kernels.kokkos_is_initialized(), 1)  # the number of that status


class WithoutSignature(unittest.TestCase):
    def test_a_plain_number_is_refused(self):
        x, y = vector(1, 3), vector(1, 1)
        for two in 2, 2.0, True, numpy.int64(2):
            with self.assertRaisesRegex(TypeError, r"KOKKOS_EXPORT_SIGNATURE\(axpy\)"):
                kernels.axpy(None, two, x, y)
        check(kernels.axpy(None, ctypes.c_double(2), x, y))
        self.assertEqual(values_of(y), [3, 7])

    def test_argtypes_give_the_types(self):
        axpy = kokkos_dlpack.load(path).axpy
        axpy.argtypes = [ctypes.c_void_p, ctypes.c_double, ctypes.c_void_p, ctypes.c_void_p]
        y = vector(1, 1)
        axpy(None, 2, vector(1, 3), y)
        self.assertEqual(values_of(y), [3, 7])

    def test_a_bool_is_not_whatever_is_true(self):
        name_of = kokkos_dlpack.load(path).kokkos_memory_space_name
        name_of.argtypes = [ctypes.c_bool]
        self.assertEqual(name_of(numpy.True_), b"Host")
        for wrong in "no", 2, 1.0, None:
            self.assertRaisesRegex(TypeError, "not True or False", name_of, wrong)


unittest.main()
