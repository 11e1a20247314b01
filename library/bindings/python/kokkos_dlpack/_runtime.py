"""The one Kokkos of this process: its library, its default instance, and its errors."""

from __future__ import annotations

import atexit
import ctypes
import os
from collections.abc import Sequence
from ctypes import byref, c_char_p, c_void_p

_OUT_OF_MEMORY = 3

_library: ctypes.CDLL | None = None
instance = c_void_p()  # the default one, on which C++ kernels run unless they choose another
stream = c_void_p()


class KokkosError(RuntimeError):
    """A failure that the C interface reported."""


def failure(library: ctypes.CDLL, status: int) -> Exception:
    """The exception for a status that a function has just returned."""
    library.kokkos_last_error.restype = c_char_p
    kind = MemoryError if status == _OUT_OF_MEMORY else KokkosError
    return kind(library.kokkos_last_error().decode(errors="replace"))


def c() -> ctypes.CDLL:
    """The functions of kokkos_c.h, with no check of their arguments."""
    if _library is None:
        raise KokkosError("Kokkos is not loaded. Call kokkos_dlpack.initialize(library) first.")
    return _library


def check(status: int) -> None:
    """Raises the error that a C function's status stands for, if any."""
    if status != 0:
        raise failure(c(), status)


def start(library: ctypes.CDLL, flags: Sequence[str]) -> None:
    """Initialises Kokkos. After a failure, such as a bad flag, it can be tried again."""
    global _library
    if _library is not None:
        raise KokkosError("Kokkos is already initialised. Open further libraries with load().")
    arguments = (c_char_p * len(flags))(*map(os.fsencode, flags))
    if status := library.kokkos_initialize(len(flags), arguments):
        raise failure(library, status)
    _library = library
    atexit.register(library.kokkos_finalize)
    check(library.kokkos_instance_default(0, byref(instance)))
    check(library.kokkos_instance_stream(instance, byref(stream)))


def execution_space() -> str:
    """The name of the default execution space, such as "OpenMP" or "Cuda"."""
    name_of = c().kokkos_execution_space_name
    name_of.restype = c_char_p
    return str(name_of(0).decode())


def fence() -> None:
    """Waits for all work on the GPU, that of other libraries included."""
    check(c().kokkos_fence(None))


def wait_for_stream(stream: int) -> None:
    """Has later kernels wait for what another library has queued on its stream."""
    check(c().kokkos_instance_wait_for_stream(instance, c_void_p(stream)))
