"""kokkos_descriptor and kokkos_slice of kokkos_c.h, and how Python's terms turn into them."""

from __future__ import annotations

import ctypes
import operator
from collections.abc import Iterable, Mapping, Sequence
from ctypes import c_int32, c_int64, c_void_p
from typing import Any

from ._elements import ELEMENTS, Element, exact_integer, type_number

# In the order of their enumerations.
SPACES = ["default", "host", "device", "shared", "pinned"]
LAYOUTS = ["default", "left", "right", "stride"]
_MAX_RANK = 8


def number_of(name: str, names: list[str], what: str) -> int:
    if name not in names:
        raise ValueError(f"There is no {what} {name!r}. Choose from {', '.join(names)}.")
    return names.index(name)


class Descriptor(ctypes.Structure):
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

    @classmethod
    def request(cls, shape: int | Iterable[int], dtype: Any, space: str, layout: str) -> Descriptor:
        """Asks for an array. The C interface refuses a rank or an extent that no View can have."""
        extents = list(shape) if isinstance(shape, Iterable) else [shape]
        return cls(
            type=type_number(dtype),
            space=number_of(space, SPACES, "space"),
            layout=number_of(layout, LAYOUTS[:-1], "layout"),
            rank=len(extents),
            extents=tuple(exact_integer(extent, c_int64) for extent in extents[:_MAX_RANK]),
        )

    @classmethod
    def of_array(cls, interface: Mapping[str, Any]) -> Descriptor:
        """Describes the memory behind NumPy's `__array_interface__`."""
        array = cls.request(interface["shape"], interface["typestr"], "host", "right")
        array.data, array.read_only = interface["data"]
        if interface.get("strides"):
            size = int(interface["typestr"][2:])
            steps = [step if n > 1 else size for step, n in zip(interface["strides"], array.shape)]
            if any(step % size for step in steps):
                raise ValueError("The array's strides are not whole elements. Pass a copy of it.")
            array.layout = LAYOUTS.index("stride")
            array.strides = tuple(step // size for step in steps)
        return array

    def array_interface(self) -> dict[str, Any]:
        return {
            "version": 3,
            "shape": self.shape,
            "typestr": self.element.typestr,
            "data": (self.data or 0, bool(self.read_only)),
            "strides": tuple(stride * self.element_bytes for stride in self.strides[: self.rank]),
        }

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(self.extents[: self.rank])

    @property
    def element(self) -> Element:
        return ELEMENTS[int(self.type)]

    def address_of(self, slices: Sequence[Slice]) -> int:
        offset = sum(part.begin * stride for part, stride in zip(slices, self.strides))
        return int(self.data + offset * self.element_bytes)


class Slice(ctypes.Structure):
    """A step of 0 takes `begin` alone, and drops the dimension."""

    _fields_ = [("begin", c_int64), ("end", c_int64), ("step", c_int64)]


def _slice_for(key: Any, extent: int, dimension: int) -> Slice:
    if isinstance(key, slice):
        begin, end, step = key.indices(extent)
        if step < 0:
            raise ValueError("A View cannot be sliced with a negative step.")
        return Slice(begin, max(begin, end), min(step, max(extent, 1)))
    if isinstance(key, bool) or not hasattr(key, "__index__"):
        raise TypeError(f"A View takes integers, slices and ..., not a {type(key).__name__}.")
    index = operator.index(key)
    if not -extent <= index < extent:
        raise IndexError(
            f"Index {index} is out of bounds for dimension {dimension}, whose extent is {extent}."
        )
    return Slice(index % extent, index % extent + 1, 0)


def slices_for(key: Any, shape: Sequence[int]) -> tuple[list[Slice], bool]:
    """A slice of each dimension for `view[key]`, and whether the key names a single element."""
    keys = list(key) if isinstance(key, tuple) else [key]
    dots = [place for place, part in enumerate(keys) if part is Ellipsis]
    if len(dots) > 1:
        raise IndexError("An index can have only one '...'.")
    missing = len(shape) - (len(keys) - len(dots))
    if missing < 0:
        raise IndexError(f"There are too many indices for a View of shape {tuple(shape)}.")
    place = dots[0] if dots else len(keys)
    keys[place : place + 1] = [slice(None)] * missing
    slices = [_slice_for(part, shape[dimension], dimension) for dimension, part in enumerate(keys)]
    return slices, not dots and not any(part.step for part in slices)
