"""Kokkos Views for NumPy, CuPy and PyTorch: DLPack's Python protocol over the C interface."""

from __future__ import annotations

import atexit
import ctypes
import os
from collections.abc import Sequence
from ctypes import byref, c_char_p, c_int32, c_int64, c_void_p, py_object
from typing import Any

from kokkos_calls import KokkosError, Library, exact_integer, failure

__all__ = ["KokkosError", "View", "check", "fence", "initialize", "load", "wait_for_stream"]

# In the order of their enumerations in kokkos_c.h.
_TYPES = (
    "struct bool int8 int16 int32 int64 uint8 uint16 uint32 uint64 "
    "float16 bfloat16 float32 float64 complex64 complex128"
).split()
_SPACES = ["default", "host", "device", "shared", "pinned"]
_LAYOUTS = ["default", "left", "right", "stride"]
_MAX_RANK = 8
_WITHOUT_INITIALIZING = 1

_CPU = (1, 0)
_DEVICES_WITH_STREAMS = (2, 10, 13)  # CUDA, ROCm and managed CUDA memory

# A capsule keeps the address of its name, even while the interpreter shuts down.
_NAMES = {False: b"dltensor", True: b"dltensor_versioned"}
_USED_NAMES = {versioned: b"used_" + name for versioned, name in _NAMES.items()}
ctypes.pythonapi.Py_IncRef(py_object((*_NAMES.values(), *_USED_NAMES.values())))


def _python_function(name: str, result: Any, *parameters: Any) -> Any:
    return ctypes.PYFUNCTYPE(result, *parameters)((name, ctypes.pythonapi))


_new_capsule = _python_function("PyCapsule_New", py_object, c_void_p, c_char_p, c_void_p)
_has_name = _python_function("PyCapsule_IsValid", ctypes.c_int, py_object, c_char_p)
_pointer_in = _python_function("PyCapsule_GetPointer", c_void_p, py_object, c_char_p)
_rename = _python_function("PyCapsule_SetName", ctypes.c_int, py_object, c_char_p)

_library: ctypes.CDLL | None = None
_instance = c_void_p()  # the default one, on which C++ kernels run unless they choose another
_stream = c_void_p()


class _Descriptor(ctypes.Structure):
    _fields_ = [
        ("data", c_void_p),
        ("type", c_int32),
        ("element_bytes", c_int32),
        ("space", c_int32),
        ("layout", c_int32),
        ("read_only", c_int32),
        ("rank", c_int32),
        ("extents", c_int64 * _MAX_RANK),
        ("strides", c_int64 * _MAX_RANK),
    ]


def _c() -> ctypes.CDLL:
    if _library is None:
        raise KokkosError("Kokkos is not loaded. Call kokkos_dlpack.initialize(library) first.")
    return _library


def _number_of(name: str, names: list[str], what: str) -> int:
    if name not in names:
        raise ValueError(f"There is no {what} {name!r}. Choose from {', '.join(names)}.")
    return names.index(name)


def check(status: int) -> None:
    """Raises the error that a C function's status stands for, if any."""
    if status != 0:
        raise failure(_c(), status)


def initialize(library: str | os.PathLike[str], *flags: str) -> Library:
    """Loads libkokkos_c.so, or a library that links it, and starts Kokkos until Python exits."""
    global _library
    if _library is not None:
        raise KokkosError("Kokkos is already initialised. Open further libraries with load().")
    loaded = Library(library)
    loaded.kokkos_initialize(len(flags), (c_char_p * len(flags))(*map(os.fsencode, flags)))
    _library = loaded.unchecked
    atexit.register(_library.kokkos_finalize)
    check(_library.kokkos_instance_default(0, byref(_instance)))
    check(_library.kokkos_instance_stream(_instance, byref(_stream)))
    return loaded


def load(library: str | os.PathLike[str]) -> Library:
    """Opens a further library of kernels, which shares the Kokkos that `initialize` started."""
    return Library(library)


def fence() -> None:
    """Waits for all work on the GPU, that of other libraries included."""
    check(_c().kokkos_fence(None))


def wait_for_stream(stream: int) -> None:
    """Has later kernels wait for what another library has queued on its stream."""
    check(_c().kokkos_instance_wait_for_stream(_instance, c_void_p(stream)))


class View:
    """Owns a handle. ctypes passes it to a function as a `kokkos_view*`."""

    def __init__(self, handle: c_void_p) -> None:
        self._as_parameter_ = handle
        self._release = _c().kokkos_view_release

    def __del__(self) -> None:
        self._release(self._as_parameter_)

    def __reduce__(self) -> Any:
        raise TypeError("A View cannot be copied or pickled. Copy an array that is made from it.")

    @classmethod
    def zeros(
        cls,
        shape: Sequence[int],
        dtype: str = "float64",
        *,
        label: str = "",
        space: str = "default",
        layout: str = "default",
    ) -> View:
        """A new allocation."""
        request = _Descriptor(
            type=_number_of(dtype, _TYPES, "dtype"),
            space=_number_of(space, _SPACES, "space"),
            layout=_number_of(layout, _LAYOUTS[:-1], "layout"),
            rank=len(shape),
            extents=tuple(exact_integer(extent, c_int64) for extent in shape[:_MAX_RANK]),
        )
        handle = c_void_p()
        check(_c().kokkos_view_allocate(None, label.encode(), byref(request), 0, byref(handle)))
        return cls(handle)

    @classmethod
    def from_dlpack(cls, array: Any, *, label: str = "") -> View:
        """A View that shares the array's memory, and keeps it alive."""
        library = _c()
        stream = _stream.value if array.__dlpack_device__()[0] in _DEVICES_WITH_STREAMS else None
        try:
            capsule = array.__dlpack__(stream=stream, max_version=(1, 0))
        except TypeError:  # the protocol's way to meet a producer of version 0
            capsule = array.__dlpack__(stream=stream)
        versioned = bool(_has_name(capsule, _NAMES[True]))
        take = library.kokkos_dlpack_import if versioned else library.kokkos_dlpack_import_legacy
        tensor = c_void_p(_pointer_in(capsule, _NAMES[versioned]))
        handle = c_void_p()
        check(take(label.encode(), tensor, byref(handle)))
        _rename(capsule, _USED_NAMES[versioned])
        return cls(handle)

    def __dlpack_device__(self) -> tuple[int, int]:
        kind, number = c_int32(), c_int32()
        check(_c().kokkos_dlpack_device(self, byref(kind), byref(number)))
        return kind.value, number.value

    def __dlpack__(
        self,
        *,
        stream: int | None = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> Any:
        library = _c()
        moves = dl_device is not None and tuple(dl_device) != self.__dlpack_device__()
        if moves and (tuple(dl_device or ()) != _CPU or copy is False):
            raise BufferError("A View leaves its device only as a copy on the CPU.")
        source = self._copy(to_host=moves) if moves or copy else self

        versioned = max_version is not None and max_version[0] >= 1
        export = library.kokkos_dlpack_export if versioned else library.kokkos_dlpack_export_legacy
        waiting = _stream if stream == -1 else c_void_p(stream)  # -1 asks for no ordering
        tensor = c_void_p()
        if status := export(source, _instance, waiting, byref(tensor)):
            raise BufferError(*failure(library, status).args)
        return _new_capsule(tensor, _NAMES[versioned], library.kokkos_dlpack_destroy_capsule)

    def _copy(self, to_host: bool) -> View:
        descriptor = _Descriptor()
        check(_c().kokkos_view_describe(self, byref(descriptor)))
        space = _SPACES.index("host") if to_host else descriptor.space
        handle = c_void_p()
        check(_c().kokkos_create_mirror(None, self, space, _WITHOUT_INITIALIZING, byref(handle)))
        mirror = View(handle)
        check(_c().kokkos_deep_copy(None, mirror, self))
        return mirror
