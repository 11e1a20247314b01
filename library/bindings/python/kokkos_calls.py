"""Calls a library's C functions with checked arguments, and raises their failures.

ctypes alone guesses each parameter's type from the argument. Given 2 for a `double`, it passes an
integer, and the function computes with whatever a floating-point register happened to hold.
"""

from __future__ import annotations

import ctypes
import numbers
import operator
import os
from collections.abc import Sequence
from typing import Any

_OUT_OF_MEMORY = 3

_INTEGERS: dict[str, Any] = {
    f"{sign}int{bits}": getattr(ctypes, f"c_{sign}int{bits}")
    for sign in ("", "u")
    for bits in (8, 16, 32, 64)
}
_FLOATS: dict[str, Any] = {
    "float32": ctypes.c_float,
    "float64": ctypes.c_double,
    "float128": ctypes.c_longdouble,
}
# By the names that KOKKOS_EXPORT_SIGNATURE gives.
_C_TYPES: dict[str, Any] = {
    **_INTEGERS,
    **_FLOATS,
    "bool": ctypes.c_bool,
    "text": ctypes.c_char_p,
    "pointer": ctypes.c_void_p,
    "view": ctypes.c_void_p,
    **{f"{name}*": ctypes.c_void_p for name in (*_INTEGERS, *_FLOATS)},
    "void": None,
}


class KokkosError(RuntimeError):
    """A failure that the C interface reported."""


def failure(library: ctypes.CDLL, status: int) -> Exception:
    """The exception for a status that a function has just returned."""
    library.kokkos_last_error.restype = ctypes.c_char_p
    kind = MemoryError if status == _OUT_OF_MEMORY else KokkosError
    return kind(library.kokkos_last_error().decode(errors="replace"))


def exact_integer(value: Any, c_type: Any) -> int:
    """`value` as an integer that fits `c_type`, of which ctypes would keep the low bits."""
    number = operator.index(value)
    if c_type(number).value != number:
        raise OverflowError(f"{number} does not fit {c_type.__name__}")
    return number


def _converted(value: Any, c_type: Any) -> Any:
    is_number = isinstance(value, (*_INTEGERS.values(), *_FLOATS.values()))
    if c_type in _INTEGERS.values():
        return exact_integer(value.value if is_number else value, c_type)
    if c_type in _FLOATS.values():
        number = value.value if is_number else value
        if not isinstance(number, numbers.Real):
            raise TypeError(f"a {type(value).__name__} is not a real number")
        return float(number)
    if isinstance(value, str) and c_type is ctypes.c_char_p:
        return value.encode()
    if isinstance(value, str) and c_type is ctypes.c_void_p:
        raise TypeError("a str is not a pointer")
    return value


class Function:
    """A C function. It has `argtypes`, `restype` and `errcheck`, as one of ctypes does."""

    def __init__(self, library: ctypes.CDLL, name: str) -> None:
        vars(self).update(_library=library, _name=name, _as_parameter_=library[name])
        describe = getattr(library, f"kokkos_signature_of_{name}", None)
        if describe is None:
            return
        describe.restype = ctypes.c_char_p
        names = describe().decode().split()
        if all(word in _C_TYPES for word in names):  # a struct by value needs the user's class
            self.restype, *self.argtypes = (_C_TYPES[word] for word in names)

    def __getattr__(self, name: str) -> Any:
        return getattr(vars(self)["_as_parameter_"], name)

    def __setattr__(self, name: str, value: Any) -> None:
        setattr(self._as_parameter_, name, value)

    def __call__(self, *arguments: Any) -> Any:
        """Calls it. Given a View, it comes after all work on the GPU and has finished on return."""
        takes_view = any(hasattr(argument, "__dlpack__") for argument in arguments)
        waits = takes_view and self._library.kokkos_is_initialized()
        if waits:
            self._fence()
        result = self.enqueue(*arguments)
        if waits:
            self._fence()
        return result

    def enqueue(self, *arguments: Any) -> Any:
        """Calls it and waits for nothing, so the caller orders its kernels with other streams."""
        values = self._checked(arguments)
        self._library.kokkos_take_last_status()
        result = self._as_parameter_(*values)
        status = self._library.kokkos_take_last_status()
        if status != 0 and result == status:
            raise failure(self._library, status)
        return result

    def _fence(self) -> None:
        if self._library.kokkos_device_id() >= 0 and (status := self._library.kokkos_fence(None)):
            raise failure(self._library, status)

    def _checked(self, arguments: Sequence[Any]) -> Sequence[Any]:
        if self.argtypes is None:
            self._refuse_guesses(arguments)
            return arguments
        if len(arguments) != len(self.argtypes):
            raise TypeError(
                f"{self._name} takes {len(self.argtypes)} arguments, not {len(arguments)}."
            )
        values = []
        for position, (value, c_type) in enumerate(zip(arguments, self.argtypes), 1):
            try:
                values.append(_converted(value, c_type))
            except (TypeError, OverflowError) as error:
                raise type(error)(f"Argument {position} of {self._name}: {error}.") from None
        return values

    def _refuse_guesses(self, arguments: Sequence[Any]) -> None:
        for position, value in enumerate(arguments, 1):
            if isinstance(value, (numbers.Number, str)):
                raise TypeError(
                    f"The C type of argument {position} of {self._name}, {value!r}, is unknown. "
                    f"Write KOKKOS_EXPORT_SIGNATURE({self._name}) after the C++ function, set its "
                    "argtypes, or pass a typed value such as ctypes.c_double(2)."
                )


class Library:
    """A shared library that is or links libkokkos_c.so. Its attributes are its functions."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.unchecked = ctypes.CDLL(os.fspath(path))
        if not hasattr(self.unchecked, "kokkos_initialize"):
            raise KokkosError(f"{path} lacks Kokkos's C interface. Link it to Kokkos::bindings.")

    def __getitem__(self, name: str) -> Function:
        return Function(vars(self)["unchecked"], name)

    def __getattr__(self, name: str) -> Function:
        vars(self)[name] = function = self[name]
        return function
