"""The kernels of src/kernels.cpp as Python functions, and a solver made of them."""

import ctypes
import os

import kokkos_dlpack
import numpy
from kokkos_dlpack import View
from numpy.typing import ArrayLike

_LIBRARY = os.environ["KOKKOS_C_LIBRARY"]  # the build's paths.py sets this
_kernels = kokkos_dlpack.load(_LIBRARY)


def initialize(*flags: str) -> None:
    """Starts Kokkos, with any --kokkos-* flags. It is finalised when Python exits."""
    kokkos_dlpack.initialize(_LIBRARY, *flags)


def step(after: View, now: View, rate: float) -> None:
    """Writes the plate one time step later than `now` into `after`."""
    _kernels.heat_step(after, now, rate)


def total_heat(plate: View) -> float:
    """The sum of the plate's temperatures."""
    total = ctypes.c_double()
    _kernels.total_heat(plate, ctypes.byref(total))
    return total.value


def diffuse(start: ArrayLike, rate: float, steps: int) -> View:
    """The plate after `steps` time steps, in the memory where the kernels run."""
    values = numpy.array(start, dtype=float)
    now = View.zeros(values.shape, label="now")
    after = View.zeros(values.shape, label="after")
    kokkos_dlpack.deep_copy(now, values)
    for _ in range(steps):
        step(after, now, rate)
        now, after = after, now
    return now
