"""dlpack_test.py KERNELS [CASE...]: NumPy, CuPy and PyTorch share memory with the test kernels."""

import ctypes
import gc
import importlib.util
import sys
import unittest
import weakref

import kokkos_dlpack
import numpy
from kokkos_dlpack import KokkosError, View, check

kernels = kokkos_dlpack.initialize(sys.argv.pop(1))
has_gpu = kernels.kokkos_device_id() >= 0


def require_same_platform(is_for_hip):
    """Another library takes our device memory only if it is built for the same vendor."""
    theirs = "HIP" if is_for_hip else "Cuda"
    if kokkos_dlpack.execution_space() != theirs:
        raise unittest.SkipTest(f"this library is built for {theirs}")


def use_count(view):
    count = ctypes.c_int()
    check(kernels.kokkos_view_use_count(view, ctypes.byref(count)))
    return count.value


def fill(view, value):
    check(kernels.kokkos_fill(None, view, ctypes.byref(ctypes.c_double(value))))


def values_of(view, size):
    values = numpy.empty(size)
    check(kernels.kokkos_deep_copy(None, View.from_dlpack(values), view))
    return values.tolist()


def axpy(a, x, y):
    check(kernels.axpy.enqueue(None, ctypes.c_double(a), x, y))


class NumPy(unittest.TestCase):
    def test_an_array_shares_a_view_and_keeps_it_alive(self):
        view = View.zeros((2, 3), space="host", layout="left")
        array = numpy.from_dlpack(view)
        fill(view, 1.5)
        self.assertEqual((array.shape, array.strides, use_count(view)), ((2, 3), (8, 16), 2))
        del view
        self.assertEqual(array.sum(), 9)

    def test_a_view_shares_an_array_and_keeps_it_alive(self):
        array = numpy.zeros((2, 4))
        part = array[:, ::2]
        view, alive = View.from_dlpack(part), weakref.ref(part)
        del part
        fill(view, 7)
        self.assertEqual(array.tolist(), [[7, 0, 7, 0]] * 2)
        self.assertIsNotNone(alive())
        del view
        self.assertIsNone(alive())

    def test_every_type_keeps_its_meaning(self):
        for name in "int8 uint16 int32 uint64 float16 float32 complex64 complex128".split():
            self.assertEqual(numpy.from_dlpack(View.zeros((1,), name, space="host")).dtype, name)

    def test_a_capsule_that_nobody_takes_gives_its_reference_back(self):
        view = View.zeros((1,))
        capsules = [view.__dlpack__(), view.__dlpack__(max_version=(1, 0))]
        self.assertEqual(use_count(view), 3)
        del capsules
        self.assertEqual(use_count(view), 1)

    def test_a_copy_on_request(self):
        view = View.zeros((2,))
        fill(view, 3)

        class OnCpu:
            def __dlpack__(self, **options):
                return view.__dlpack__(**{**options, "dl_device": (1, 0), "copy": True})

        array = numpy.from_dlpack(OnCpu())
        fill(view, 4)
        self.assertEqual(array.tolist(), [3, 3])

    def test_only_a_copy_is_flagged_as_one(self):
        pointer_in = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
            ("PyCapsule_GetPointer", ctypes.pythonapi)
        )

        def flags(view, **options):
            capsule = view.__dlpack__(max_version=(1, 0), **options)
            return ctypes.c_uint64.from_address(
                pointer_in(capsule, b"dltensor_versioned") + 24
            ).value

        view = View.zeros(2)
        self.assertEqual([flags(view, copy=copy) for copy in (None, False, True)], [0, 0, 2])
        self.assertEqual(flags(view, dl_device=(1, 0)), 0 if view.space == "host" else 2)

    def test_refusals(self):
        with self.assertRaisesRegex(KokkosError, "none may be negative"):
            View.from_dlpack(numpy.zeros(3)[::-1])
        with self.assertRaisesRegex(ValueError, "Choose from"):
            View.zeros((1,), "double")
        with self.assertRaises(MemoryError):
            View.zeros((1 << 56,), "int8")


# Both libraries work on streams of their own that are not ordered with stream 0, and each slow
# kernel would be overtaken if the order between streams were lost.
class GpuLibrary:
    def setUp(self):
        warm = View.zeros((4,))  # loading a kernel waits for the GPU, which would hide a race
        axpy(1, warm, warm)
        check(kernels.increment_slowly(None, warm))
        with self.on_stream():
            array = self.library.from_dlpack(warm)
            self.delay()
            array *= 3
            array += 2
        kokkos_dlpack.fence()

    def test_it_changes_a_view_in_place_after_our_kernel_and_before_our_next(self):
        view, result = View.zeros((4,)), View.zeros((4,))
        check(kernels.increment_slowly.enqueue(None, view))
        with self.on_stream():
            array = self.library.from_dlpack(view)
            array *= 3
            self.delay()
            array += 2
        kokkos_dlpack.wait_for_stream(self.stream_handle)
        axpy(1, view, result)
        self.assertEqual(values_of(result, 4), [5] * 4)

    def test_a_plain_call_needs_no_ordering_by_the_caller(self):
        view = View.zeros((4,))
        with self.on_stream():
            array = self.library.from_dlpack(view)
            self.delay()
            array += 2
            kernels.scale(view, 3)
            kernels.increment_slowly(None, view)
            self.assertEqual(array.tolist(), [7] * 4)

    def test_its_array_keeps_the_view_alive(self):
        view = View.zeros((4,))
        fill(view, 6)
        array = self.library.from_dlpack(view)
        self.assertEqual(use_count(view), 2)
        del view
        other = View.zeros((4,))  # it would take over the block, had that been freed
        self.assertEqual((array.tolist(), values_of(other, 4)), ([6] * 4, [0] * 4))

    def test_our_kernel_waits_for_its_array_and_keeps_it_alive(self):
        result = View.zeros((4,))
        gc.collect()
        before = self.bytes_in_use()
        with self.on_stream():
            array = self.zeros(4)
            self.delay()
            array += 2
            view = View.from_dlpack(array)
        del array
        axpy(4, view, result)
        self.assertEqual(values_of(result, 4), [8] * 4)
        self.assertGreater(self.bytes_in_use(), before)
        del view
        self.assertEqual(self.bytes_in_use(), before)


@unittest.skipUnless(has_gpu and importlib.util.find_spec("cupy"), "needs a GPU and CuPy")
class CuPy(GpuLibrary, unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.library = cupy = importlib.import_module("cupy")
        require_same_platform(cupy.cuda.runtime.is_hip)
        cls.stream = cupy.cuda.Stream(non_blocking=True)
        cls.stream_handle = cls.stream.ptr
        cls.spin = cupy.RawKernel(
            """extern "C" __global__ void spin() {
                 for (long long start = clock64(); clock64() - start < 100000000;) {}
               }""",
            "spin",
        )

    def on_stream(self):
        return self.stream

    def delay(self):
        self.spin((1,), (1,), ())

    def zeros(self, size):
        return self.library.zeros(size)

    def bytes_in_use(self):
        return self.library.get_default_memory_pool().used_bytes()


@unittest.skipUnless(has_gpu and importlib.util.find_spec("torch"), "needs a GPU and PyTorch")
class PyTorch(GpuLibrary, unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.library = torch = importlib.import_module("torch")
        require_same_platform(torch.version.hip)
        cls.stream = torch.cuda.Stream()
        cls.stream_handle = cls.stream.cuda_stream

    def on_stream(self):
        return self.library.cuda.stream(self.stream)

    def delay(self):
        self.library.cuda._sleep(100_000_000)

    def zeros(self, size):
        return self.library.zeros(size, dtype=self.library.float64, device="cuda")

    def bytes_in_use(self):
        return self.library.cuda.memory_allocated()


unittest.main()
