"""View, its mirrors and deep_copy."""

from __future__ import annotations

import ctypes
import math
import numbers
from collections.abc import Iterable, Iterator, Sequence
from ctypes import byref, c_char_p, c_int32, c_void_p
from types import SimpleNamespace
from typing import Any

from . import _capsules
from ._descriptor import LAYOUTS, SPACES, Descriptor, Slice, number_of, slices_for
from ._elements import plain
from ._runtime import c, check, fence

_CPU = (1, 0)
_WITHOUT_INITIALIZING = 1


class View:
    """An array in the memory of the host or of a device, which C++ kernels share.

    It owns a handle of the C interface, and is passed to a C function as a `kokkos_view*`.
    """

    def __init__(self, handle: c_void_p) -> None:
        """Takes over a handle that a C function gave out. `View.zeros` makes a new array."""
        if not isinstance(handle, (c_void_p, int)):
            raise TypeError("View() takes a handle. Use View.zeros or View.from_dlpack.")
        self._release = c().kokkos_view_release
        self._as_parameter_ = c_void_p(plain(handle))

    def __del__(self) -> None:
        if hasattr(self, "_as_parameter_"):
            self._release(self._as_parameter_)

    def __reduce__(self) -> Any:
        raise TypeError("A View cannot be copied or pickled. Copy an array that is made from it.")

    @classmethod
    def zeros(
        cls,
        shape: int | Iterable[int],
        dtype: Any = "float64",
        *,
        label: str = "",
        space: str = "default",
        layout: str = "default",
    ) -> View:
        """A new allocation. `dtype` is a name, one of Python's number types, or NumPy's."""
        request = Descriptor.request(shape, dtype, space, layout)
        return cls(_new_handle(c().kokkos_view_allocate, None, label.encode(), byref(request), 0))

    @classmethod
    def from_dlpack(cls, array: Any, *, label: str = "") -> View:
        """A View that shares the array's memory, and keeps it alive."""
        return cls(_capsules.handle_from(array, label))

    @property
    def shape(self) -> tuple[int, ...]:
        return self._describe().shape

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def dtype(self) -> str:
        """NumPy's name for the elements, such as "float64", which equals NumPy's own dtype."""
        return self._describe().element.name

    @property
    def space(self) -> str:
        """One of "host", "device", "shared" and "pinned". The host reaches all but "device"."""
        return SPACES[int(self._describe().space)]

    @property
    def layout(self) -> str:
        """One of "left", "right" and "stride"."""
        return LAYOUTS[int(self._describe().layout)]

    @property
    def read_only(self) -> bool:
        return bool(self._describe().read_only)

    @property
    def label(self) -> str:
        text = c_char_p()
        check(c().kokkos_view_label(self, byref(text)))
        return (text.value or b"").decode(errors="replace")

    def __repr__(self) -> str:
        return f"<View {self.label!r}: {self.dtype} {self.shape}, {self.layout}, {self.space}>"

    def __len__(self) -> int:
        if not self.shape:
            raise TypeError("A View of rank 0 has no length. Its element is view[()].")
        return self.shape[0]

    def __iter__(self) -> Iterator[Any]:
        return (self[index] for index in range(len(self)))

    def __getitem__(self, key: Any) -> Any:
        """An element, where the host reaches it, or else a subview that shares the elements."""
        array = self._describe()
        slices, is_element = slices_for(key, array.shape)
        if not is_element:
            return self._subview(slices)
        self._reach_from_host()
        return array.element.unpack(ctypes.string_at(array.address_of(slices), array.element_bytes))

    def __setitem__(self, key: Any, value: Any) -> None:
        """Sets an element, where the host reaches it, or else does a deep_copy to a subview."""
        array = self._describe()
        slices, is_element = slices_for(key, array.shape)
        if array.read_only:
            raise ValueError(f"{self!r} is read-only.")
        if is_element:
            self._reach_from_host()
            ctypes.memmove(array.address_of(slices), array.element.pack(value), array.element_bytes)
        else:
            deep_copy(self._subview(slices), value)

    def tolist(self) -> Any:
        """The elements as nested lists, from any space."""
        host = create_mirror_view_and_copy(self)
        if host.ndim == 0:
            return host[()]
        return list(host) if host.ndim == 1 else [row.tolist() for row in host]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """For numpy.asarray, whose array can be written to even where from_dlpack's cannot."""
        import numpy

        self._reach_from_host()
        # Unlike a handle, an exported tensor keeps the elements when Kokkos is finalised.
        owner = SimpleNamespace(
            __array_interface__=self._describe().array_interface(),
            tensor=self.__dlpack__(max_version=(1, 0)),
        )
        array = numpy.asarray(owner)
        if copy is False and dtype is not None and array.dtype != dtype:
            raise ValueError(f"{self!r} becomes an array of {dtype} only as a copy.")
        return array.astype(array.dtype if dtype is None else dtype, copy=bool(copy))

    def __dlpack_device__(self) -> tuple[int, int]:
        kind, number = c_int32(), c_int32()
        check(c().kokkos_dlpack_device(self, byref(kind), byref(number)))
        return kind.value, number.value

    def __dlpack__(
        self,
        *,
        stream: int | None = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> Any:
        moves = dl_device is not None and tuple(dl_device) != self.__dlpack_device__()
        if moves and (tuple(dl_device or ()) != _CPU or copy is False):
            raise BufferError("A View leaves its device only as a copy on the CPU.")
        source = self
        if moves or copy:
            space = "host" if moves else self.space
            source = _mirror(c().kokkos_create_mirror, self, space, _WITHOUT_INITIALIZING)
            deep_copy(source, self)
        versioned = max_version is not None and max_version[0] >= 1
        return _capsules.capsule_of(source._as_parameter_, stream, versioned, source is not self)

    # Asked afresh each time, since a C function may have resized the handle or finalised Kokkos.
    def _describe(self) -> Descriptor:
        array = Descriptor()
        check(c().kokkos_view_describe(self, byref(array)))
        return array

    def _subview(self, slices: Sequence[Slice]) -> View:
        parts = (Slice * len(slices))(*slices)
        return View(_new_handle(c().kokkos_subview, self, len(slices), parts))

    def _reach_from_host(self) -> None:
        space = self.space
        if space == "device":
            raise TypeError(
                f"The host cannot reach the elements of {self!r}. Use a mirror, such as "
                "create_mirror_view_and_copy(view)."
            )
        if space != "host":  # a queued kernel may be using them
            fence()


def _new_handle(function: Any, *arguments: Any) -> c_void_p:
    handle = c_void_p()
    check(function(*arguments, byref(handle)))
    return handle


def _mirror(function: Any, view: View, space: str, options: int = 0) -> View:
    if not isinstance(view, View):
        raise TypeError(f"Only a View has a mirror, not a {type(view).__name__}.")
    return View(_new_handle(function, None, view, number_of(space, SPACES, "space"), options))


def create_mirror(view: View, space: str = "host") -> View:
    """A new View of zeros in `space`, with the shape, dtype and order of indices of `view`."""
    return _mirror(c().kokkos_create_mirror, view, space)


def create_mirror_view(view: View, space: str = "host") -> View:
    """As create_mirror, but shares the elements of a writable View that is there already."""
    return _mirror(c().kokkos_create_mirror_view, view, space)


def create_mirror_view_and_copy(view: View, space: str = "host") -> View:
    """As create_mirror_view, and the result holds the View's values."""
    mirror = _mirror(c().kokkos_create_mirror_view, view, space, _WITHOUT_INITIALIZING)
    deep_copy(mirror, view)
    return mirror


def deep_copy(to: Any, source: Any) -> None:
    """Copies between Views or arrays of one dtype and shape, whatever their spaces and layouts.

    The source may also be nested lists, or a number for every element. The copy comes after all
    earlier work, and has finished on return.
    """
    target = _borrowed(to)
    array = target._describe()
    if isinstance(plain(source), numbers.Number):
        check(c().kokkos_fill(None, target, array.element.pack(source)))
    elif isinstance(source, (list, tuple)):
        data = b"".join(map(array.element.pack, _flattened(source, array.shape)))
        buffer = ctypes.create_string_buffer(data)
        packed = Descriptor.request(array.shape, target.dtype, "host", "right")
        packed.data = ctypes.addressof(buffer)
        check(c().kokkos_deep_copy(None, target, _wrapped(packed)))
    else:
        check(c().kokkos_deep_copy(None, target, _borrowed(source)))


def _borrowed(array: Any) -> View:
    """A View of the array's elements, which must not outlive the array."""
    if isinstance(array, View):
        return array
    # Older NumPy gives neither a read-only array nor one of bool to DLPack.
    if hasattr(array, "__array_interface__"):
        return _wrapped(Descriptor.of_array(array.__array_interface__))
    if hasattr(array, "__dlpack__"):
        return View.from_dlpack(array)
    raise TypeError(f"deep_copy needs a View or an array here, not a {type(array).__name__}.")


def _wrapped(array: Descriptor) -> View:
    return View(_new_handle(c().kokkos_view_wrap, b"array", byref(array), None, None))


def _flattened(rows: Any, shape: tuple[int, ...]) -> Iterator[Any]:
    if not shape:
        yield rows
        return
    if not isinstance(rows, (list, tuple)) or len(rows) != shape[0]:
        raise ValueError(f"Each list at this depth needs {shape[0]} items, to match the View.")
    for row in rows:
        yield from _flattened(row, shape[1:])
