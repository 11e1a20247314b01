"""Calls a library's C functions with checked arguments, and raises their failures."""

from __future__ import annotations

import ctypes
import numbers
import os
from collections.abc import Sequence
from typing import Any

from ._arguments import PARAMETER_TYPES, RESULT_TYPES, converted
from ._runtime import KokkosError, failure


class Function:
    """A C function. It has `argtypes`, `restype` and `errcheck`, as one of ctypes does."""

    def __init__(self, library: ctypes.CDLL, name: str) -> None:
        vars(self).update(_library=library, _name=name, _as_parameter_=library[name])
        describe = getattr(library, f"kokkos_signature_of_{name}", None)
        if describe is None:
            return
        describe.restype = ctypes.c_char_p
        result, *parameters = describe().decode().split()
        # A struct by value needs the user's class.
        if result in RESULT_TYPES and all(word in PARAMETER_TYPES for word in parameters):
            self.restype = RESULT_TYPES[result]
            self.argtypes = [PARAMETER_TYPES[word] for word in parameters]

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
                values.append(converted(value, c_type))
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
