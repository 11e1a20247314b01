"""Turns Python's values into a C function's arguments, or says why one does not suit.

ctypes alone guesses each parameter's type from the argument. Given 2 for a `double`, it passes an
integer, and the function computes with whatever a floating-point register happened to hold.
"""

from __future__ import annotations

import ctypes
from typing import Any

from ._elements import exact_integer, plain, real_number, truth
from ._view import View


class ViewHandle:
    """The type of a `kokkos_view*` parameter."""

    from_param = ctypes.c_void_p.from_param


class OtherPointer:
    """The type of a pointer parameter that is known not to be a `kokkos_view*`."""

    from_param = ctypes.c_void_p.from_param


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
_NUMBERS = {**_INTEGERS, **_FLOATS, "bool": ctypes.c_bool}

# By the names that KOKKOS_EXPORT_SIGNATURE gives.
PARAMETER_TYPES: dict[str, Any] = {
    **_NUMBERS,
    **{f"{name}*": ctypes.POINTER(c_type) for name, c_type in _NUMBERS.items()},
    "text": ctypes.c_char_p,
    "view": ViewHandle,
    "pointer": OtherPointer,
}
RESULT_TYPES = {
    **PARAMETER_TYPES,
    "view": ctypes.c_void_p,
    "pointer": ctypes.c_void_p,
    "void": None,
}


def converted(value: Any, c_type: Any) -> Any:
    """What to pass for a parameter of that type. Raises TypeError or OverflowError."""
    if c_type in _INTEGERS.values():
        return exact_integer(plain(value), c_type)
    if c_type in _FLOATS.values():
        return real_number(plain(value))
    if c_type is ctypes.c_bool:
        return truth(plain(value))
    if c_type is ViewHandle:
        return _view_argument(value)
    if isinstance(value, str) and c_type is ctypes.c_char_p:
        return value.encode()
    if isinstance(value, str) and c_type in (ctypes.c_void_p, OtherPointer):
        raise TypeError("a str is not a pointer")
    if isinstance(value, View) and c_type is not ctypes.c_void_p:
        raise TypeError("this parameter is not a View")
    c_type.from_param(value)  # for its error, which the call would give with no function's name
    return value


def _view_argument(value: Any) -> Any:
    if value is None or isinstance(value, (View, ctypes.c_void_p)):
        return value
    if not hasattr(value, "__dlpack__"):
        raise TypeError(f"a {type(value).__name__} is not a View or an array")
    return View.from_dlpack(value)
