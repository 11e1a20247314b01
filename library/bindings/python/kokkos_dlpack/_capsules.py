"""Python's side of DLPack: tensors of the C interface, in and out of capsules."""

from __future__ import annotations

import ctypes
from ctypes import byref, c_char_p, c_uint32, c_uint64, c_void_p, py_object
from typing import Any

from . import _runtime
from ._runtime import c, check, failure

_DEVICES_WITH_STREAMS = (2, 10, 13)  # CUDA, ROCm and managed CUDA memory
_IS_COPIED = 2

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


class _VersionedTensor(ctypes.Structure):
    """The start of a DLManagedTensorVersioned."""

    _fields_ = [
        ("version", c_uint32 * 2),
        ("manager_ctx", c_void_p),
        ("deleter", c_void_p),
        ("flags", c_uint64),
    ]


def handle_from(array: Any, label: str) -> c_void_p:
    """A new handle that shares the array's memory, and keeps it alive."""
    library = c()
    has_streams = array.__dlpack_device__()[0] in _DEVICES_WITH_STREAMS
    stream = _runtime.stream.value if has_streams else None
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
    return handle


def capsule_of(handle: c_void_p, stream: int | None, versioned: bool, copied: bool) -> Any:
    """A capsule for a consumer on `stream`. `copied` tells it that nobody else has the elements."""
    library = c()
    export = library.kokkos_dlpack_export if versioned else library.kokkos_dlpack_export_legacy
    waiting = _runtime.stream if stream == -1 else c_void_p(stream)  # -1 asks for no ordering
    tensor = ctypes.POINTER(_VersionedTensor)()
    if status := export(handle, _runtime.instance, waiting, byref(tensor)):
        raise BufferError(*failure(library, status).args)
    if versioned and copied:
        tensor.contents.flags |= _IS_COPIED
    return _new_capsule(tensor, _NAMES[versioned], library.kokkos_dlpack_destroy_capsule)
