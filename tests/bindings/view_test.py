"""view_test.py KERNELS: a View's properties, indexing, mirrors and copies, against NumPy's."""

import ctypes
import itertools
import pathlib
import subprocess
import sys
import unittest

import kokkos_dlpack
import numpy
from kokkos_dlpack import (
    KokkosError,
    View,
    create_mirror,
    create_mirror_view,
    create_mirror_view_and_copy,
    deep_copy,
)

path = sys.argv.pop(1)
kernels = kokkos_dlpack.initialize(path)
has_device = View.zeros(1).space == "device"
TYPES = (
    "bool int8 int16 int32 int64 uint8 uint16 uint32 uint64 float16 float32 float64 complex64 "
    "complex128"
).split()


def holding(array, **options):
    view = View.zeros(array.shape, array.dtype, **options)
    deep_copy(view, array)
    return view


class Making(unittest.TestCase):
    def test_it_knows_what_it_is(self):
        view = View.zeros([2, 3], "int16", label="Zoë", space="host", layout="left")
        self.assertEqual((view.shape, view.ndim, view.size, len(view)), ((2, 3), 2, 6, 2))
        self.assertEqual((view.dtype, view.read_only), (numpy.dtype("int16"), False))
        self.assertEqual(repr(view), "<View 'Zoë': int16 (2, 3), left, host>")

    def test_a_shape_may_be_one_integer(self):
        for three in 3, numpy.int64(3), numpy.array([3]):
            self.assertEqual(View.zeros(three).shape, (3,))
        self.assertEqual(View.zeros(()).tolist(), 0)
        for wrong in 2.5, (2.0,), "3", None:
            self.assertRaises(TypeError, View.zeros, wrong)
        for wrong in -1, (1,) * 9:
            self.assertRaises(KokkosError, View.zeros, wrong)
        self.assertRaisesRegex(TypeError, "View.zeros", View, (2, 3))

    def test_a_dtype_may_be_spelled_as_for_numpy(self):
        for dtype in map(numpy.dtype, [*TYPES, numpy.intc, numpy.longlong]):
            for spelling in dtype, dtype.type, dtype.name, dtype.str, dtype.str[1:]:
                self.assertEqual(View.zeros(1, spelling).dtype, dtype.name)
        for kind in bool, int, float, complex:
            self.assertEqual(View.zeros(1, kind).dtype, numpy.dtype(kind))
        for wrong in numpy.dtype("f8").newbyteorder(), numpy.str_, object, "struct", "", None:
            self.assertRaisesRegex(ValueError, "Choose from", View.zeros, 1, wrong)


class Indexing(unittest.TestCase):
    def test_an_element_of_every_type_is_the_one_that_numpy_sees(self):
        for name in TYPES:
            view = View.zeros((2, 3), name, space="host", layout="left")
            array = numpy.asarray(view)
            array[0, 1] = numpy.array(-1.5 + 2j if "complex" in name else -3).astype(name)
            view[-1, 2] = array[0, 1]
            self.assertEqual([view[0, 1], array[1, 2]], [array[0, 1]] * 2)
            self.assertEqual((array.dtype, numpy.count_nonzero(array)), (name, 2))

    def test_bfloat16_rounds_to_the_nearest(self):
        view = View.zeros(3, "bfloat16")
        view[:] = [1 + 2**-8, 1 + 3 * 2**-8, -2.51]
        self.assertEqual(view.tolist(), [1, 1 + 2**-6, -2.515625])

    def test_slices_select_what_numpys_do(self):
        array = numpy.arange(20.0).reshape(4, 5)
        parts = [1, -1, slice(None), slice(1, None, 2), slice(-2, 99), slice(3, 1), slice(9, 9)]
        keys = [..., (..., 2), (1, ..., 2), slice(0, 4, 2**70), *itertools.product(parts, parts)]
        for layout, key in itertools.product(("left", "right"), keys + parts):
            with self.subTest(layout=layout, key=key):
                view, expected = holding(array, space="host", layout=layout), array.copy()
                self.assertEqual(numpy.asarray(view[key]).tolist(), array[key].tolist())
                view[key] = expected[key] = -1
                self.assertEqual(view.tolist(), expected.tolist())

    def test_a_bad_index_or_value_raises_and_changes_nothing(self):
        view = View.zeros((2, 3), "int8", space="host")
        for key in (2, 0), (0, -4), (0, 0, 0), (..., ...):
            self.assertRaises(IndexError, view.__setitem__, key, 1)
        for key in (0.0, 0), True, [0, 1], None:
            self.assertRaises(TypeError, view.__setitem__, key, 1)
        self.assertRaises(ValueError, view.__setitem__, slice(None, None, -1), 1)
        for key in (0, 0), ...:
            self.assertRaises(OverflowError, view.__setitem__, key, 128)
            for value in 1.5, "1", 1j:
                self.assertRaises(TypeError, view.__setitem__, key, value)
        self.assertRaises(OverflowError, view.__setitem__, 0, [1, 2, 300])
        self.assertRaisesRegex(ValueError, "needs 3 items", view.__setitem__, 0, [1, 2])
        self.assertEqual(view.tolist(), [[0] * 3] * 2)

    def test_a_read_only_view_stays_so(self):
        handle = ctypes.c_void_p()
        kernels.kokkos_view_share(View.zeros(2, space="host"), 2, ctypes.byref(handle))
        view = View(handle)
        self.assertRaisesRegex(ValueError, "read-only", view.__setitem__, 0, 1)
        self.assertRaisesRegex(KokkosError, "read-only", deep_copy, view[:1], 1)
        self.assertFalse(numpy.asarray(view).flags.writeable)

    @unittest.skipUnless(has_device, "needs a device")
    def test_the_host_reaches_a_devices_elements_only_by_copies(self):
        view = View.zeros(3)
        for touch in lambda: view[0], lambda: view.__setitem__(0, 1), lambda: numpy.asarray(view):
            self.assertRaisesRegex(TypeError, "Use a mirror", touch)
        view[1:] = 2
        self.assertEqual(view.tolist(), [0, 2, 2])


class Copying(unittest.TestCase):
    def test_the_manuals_example_prints_what_it_says(self):
        page = (pathlib.Path(__file__).parents[2] / "docs/python.md").read_text()
        example = page.split("```python\n")[1].split("```")[0]
        script = example.replace('"build/libkernels.so"', repr(path))
        printed = subprocess.check_output([sys.executable, "-B", "-c", script], text=True)
        self.assertEqual(printed, example.rpartition("# ")[2])

    def test_the_way_to_a_kernel_and_back(self):
        view = View.zeros(3)
        host = create_mirror_view(view)
        array = numpy.asarray(host)
        array += [1, 2, 3]
        deep_copy(view, host)
        kernels.scale(view, 2)
        self.assertEqual(list(create_mirror_view_and_copy(view)), [2, 4, 6])
        self.assertEqual(array.tolist(), [1, 2, 3] if has_device else [2, 4, 6])

    def test_a_mirror_is_new_and_has_the_same_form(self):
        view = holding(numpy.ones((2, 3), "float32"), layout="left")
        mirror = create_mirror(view)
        self.assertEqual((mirror.dtype, mirror.layout, mirror.space), ("float32", "left", "host"))
        self.assertEqual(mirror.tolist(), [[0] * 3] * 2)
        self.assertEqual(create_mirror(mirror, "default").space, view.space)

    def test_numpy_shares_unless_it_is_asked_to_copy(self):
        view = View.zeros(2, space="host")
        shared, copied, cast = numpy.asarray(view), numpy.array(view), numpy.asarray(view, int)
        view[0] = 5
        del view
        self.assertEqual([shared[0], copied[0], cast[0]], [5, 0, 0])

    def test_any_array_is_copied_in_and_out(self):
        numbers = numpy.arange(24).reshape(4, 6)
        frozen = numbers.astype("float32")
        frozen.flags.writeable = False
        for array in numbers.T, numbers[1::2, ::3], numbers % 3 == 0, frozen, numbers[:0]:
            result = numpy.zeros_like(array, order="C")
            deep_copy(result, holding(array))
            self.assertEqual(result.tolist(), array.tolist())
        self.assertRaisesRegex(KokkosError, "read-only", deep_copy, frozen, 0)

    def test_a_copy_converts_nothing(self):
        view = View.zeros(3)
        for wrong in numpy.ones(4), numpy.ones(3, "float32"), View.zeros((3, 1)):
            self.assertRaisesRegex(KokkosError, "must agree", deep_copy, view, wrong)
        self.assertRaises(ValueError, deep_copy, view, numpy.ones(3, "f8, i1")["f0"])
        self.assertRaises(TypeError, deep_copy, [0, 0, 0], view)
        self.assertEqual(view.tolist(), [0] * 3)


unittest.main()
