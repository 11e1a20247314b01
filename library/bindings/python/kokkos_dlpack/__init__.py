"""Kokkos Views and C++ kernels for Python, sharing memory with NumPy, CuPy and PyTorch."""

from __future__ import annotations

import os

from . import _runtime
from ._calls import Function, Library
from ._runtime import KokkosError, check, execution_space, fence, wait_for_stream
from ._view import View, create_mirror, create_mirror_view, create_mirror_view_and_copy, deep_copy

__version__ = "0.1.0"

__all__ = [
    "Function",
    "KokkosError",
    "Library",
    "View",
    "check",
    "create_mirror",
    "create_mirror_view",
    "create_mirror_view_and_copy",
    "deep_copy",
    "execution_space",
    "fence",
    "initialize",
    "load",
    "wait_for_stream",
]


def initialize(library: str | os.PathLike[str], *flags: str) -> Library:
    """Loads libkokkos_c.so, or a library that links it, and starts Kokkos until Python exits."""
    loaded = Library(library)
    _runtime.start(loaded.unchecked, flags)
    return loaded


def load(library: str | os.PathLike[str]) -> Library:
    """Opens a further library of kernels, which shares the Kokkos that `initialize` starts."""
    return Library(library)
