"""The element types: their names, and the conversion of one number to its bytes and back."""

from __future__ import annotations

import ctypes
import numbers
import operator
import struct
import sys
from dataclasses import dataclass
from typing import Any

_NATIVE = "<" if sys.byteorder == "little" else ">"


def exact_integer(value: Any, c_type: Any) -> int:
    """`value` as an integer that fits `c_type`, of which ctypes would keep the low bits."""
    number = operator.index(value)
    if c_type(number).value != number:
        raise OverflowError(f"{number} does not fit {c_type.__name__}")
    return number


def real_number(value: Any) -> float:
    """`value` as a float. Unlike float(), this takes no text."""
    if not isinstance(value, numbers.Real):
        raise TypeError(f"a {type(value).__name__} is not a real number")
    return float(value)


def truth(value: Any) -> bool:
    """`value` as a bool. Unlike bool(), this takes only True, False, 1 and 0."""
    if not isinstance(value, int) or value not in (0, 1):
        raise TypeError(f"{value!r} is not True or False")
    return bool(value)


def plain(value: Any) -> Any:
    """The Python number in a scalar of NumPy's or of ctypes. Any other value is left alone."""
    if isinstance(value, ctypes._SimpleCData):
        return value.value
    return value.item() if getattr(value, "shape", None) == () and hasattr(value, "item") else value


@dataclass(frozen=True)
class Element:
    name: str
    code: str  # NumPy's kind and size. It is empty where NumPy has no such type
    fields: str  # in the struct module's terms

    @property
    def typestr(self) -> str:
        """Its name in NumPy's array interface."""
        if not self.code:
            raise TypeError(f"NumPy has no type for a View of {self.name}.")
        return ("|" if self.code[1:] == "1" else _NATIVE) + self.code

    def pack(self, value: Any) -> bytes:
        """Raises unless the type can hold `value`, apart from rounding."""
        value = plain(value)
        if self.name == "bfloat16":
            return struct.pack("=H", _bfloat16_bits(real_number(value)))
        return struct.pack(self._format(), *self._parts(value))

    def unpack(self, data: bytes) -> Any:
        parts = struct.unpack(self._format(), data)
        if self.name == "bfloat16":
            return struct.unpack("=f", struct.pack("=I", parts[0] << 16))[0]
        return complex(*parts) if len(parts) == 2 else parts[0]

    def _format(self) -> str:
        if not self.fields:
            raise TypeError("The elements of this View are structs, which only C++ can read.")
        return "=" + self.fields

    def _parts(self, value: Any) -> tuple[Any, ...]:
        if self.name == "bool":
            return (truth(value),)
        if "int" in self.name:
            return (exact_integer(value, getattr(ctypes, f"c_{self.name}")),)
        if self.name.startswith("complex") and isinstance(value, numbers.Complex):
            return value.real, value.imag
        return (real_number(value),)


def _bfloat16_bits(number: float) -> int:
    """The upper half of a float32, rounded to the nearest and at a tie to the even."""
    bits: int = struct.unpack("=I", struct.pack("=f", number))[0]
    return 0x7FC0 if number != number else (bits + 0x7FFF + (bits >> 16 & 1)) >> 16


# In the order of kokkos_type in kokkos_c.h.
ELEMENTS = [
    Element("struct", "", ""),
    Element("bool", "b1", "?"),
    Element("int8", "i1", "b"),
    Element("int16", "i2", "h"),
    Element("int32", "i4", "i"),
    Element("int64", "i8", "q"),
    Element("uint8", "u1", "B"),
    Element("uint16", "u2", "H"),
    Element("uint32", "u4", "I"),
    Element("uint64", "u8", "Q"),
    Element("float16", "f2", "e"),
    Element("bfloat16", "", "H"),
    Element("float32", "f4", "f"),
    Element("float64", "f8", "d"),
    Element("complex64", "c8", "ff"),
    Element("complex128", "c16", "dd"),
]
_PYTHON_TYPES = {bool: "bool", int: "int64", float: "float64", complex: "complex128"}


def type_number(dtype: Any) -> int:
    """The kokkos_type for "float64", "f8", float, numpy.float64 or numpy.dtype("float64")."""
    if isinstance(dtype, type):
        dtype = _PYTHON_TYPES.get(dtype) or (dtype().dtype if hasattr(dtype, "dtype") else dtype)
    name = str(dtype)
    for number, element in enumerate(ELEMENTS[1:], 1):
        if name == element.name or element.code and name.lstrip("=|" + _NATIVE) == element.code:
            return number
    names = ", ".join(element.name for element in ELEMENTS[1:])
    raise ValueError(f"There is no dtype {name!r}. Choose from {names}.")
