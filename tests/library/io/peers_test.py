"""peers_test.py IO_SAMPLES: NumPy, VTK and zlib read our files, and we read NumPy's."""

import importlib.util
import itertools
import pathlib
import struct
import subprocess
import sys
import tempfile
import unittest
import zlib
from xml.etree import ElementTree

import numpy
from numpy.testing import assert_array_equal

program = pathlib.Path(sys.argv.pop(1)).resolve()
TYPES = (
    "bool int8 int16 int32 int64 uint8 uint16 uint32 uint64 float16 float32 float64 longdouble "
    "complex64 complex128 struct"
).split()


def block(name):
    n = numpy.arange(24).reshape(2, 3, 4)
    if name == "bool":
        return n % 3 == 1
    if name == "struct":
        return numpy.rec.fromarrays([n / 2, n], formats="f4,i4").view("V8", numpy.ndarray)
    return (n + 1j * (1 - n) if name.startswith("complex") else n - 5).astype(name)


class InFolder(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = pathlib.Path(scratch.name)

    def samples(self, task):
        return subprocess.check_output([program, task], cwd=self.folder, text=True).split()


class NumPy(InFolder):
    def test_it_reads_every_type_in_both_orders(self):
        self.samples("write")
        for name, order in itertools.product(TYPES, "CF"):
            with self.subTest(name=name, order=order):
                array = numpy.load(self.folder / f"{name}-{order}.npy", mmap_mode="r")
                self.assertEqual(array.dtype, block(name).dtype)
                self.assertTrue(array.flags[order])
                self.assertEqual(array.offset % 64, 0)
                self.assertEqual(array.tolist(), block(name).tolist())
        self.assertEqual(numpy.load(self.folder / "scalar.npy").tolist(), 2.5)
        self.assertEqual(numpy.load(self.folder / "empty.npy").shape, (3, 0))
        self.assertEqual(numpy.load(self.folder / "line.npy").tolist(), [9, 13, 17])

    def test_we_read_every_type_order_byte_order_and_version(self):
        for name in TYPES:
            array = block(name)
            forms = {
                "C": (array, 1),
                "F": (numpy.asfortranarray(array), 1),
                "swapped": (array.astype(array.dtype.newbyteorder()), 1),
                "2": (array, 2),
                "3": (array, 3),
            }
            for form, (saved, version) in forms.items():
                with open(self.folder / f"{name}-{form}.npy", "wb") as file:
                    numpy.lib.format.write_array(file, saved, version=(version, 0))
        numpy.save(self.folder / "bool-2.npy", (block("bool") * numpy.uint8(254)).view(bool))
        self.assertEqual(set(self.samples("read")), {path.name for path in self.folder.iterdir()})

    def test_writing_takes_no_second_copy(self):
        array, writing = map(int, self.samples("memory"))
        # A sanitizer's shadow multiplies both, and an array on a GPU takes none of the host's.
        self.assertLess(writing, max(array, 256) / 2)


class Images:
    """`read` gives a file's points along each axis, origin, spacing and three kinds of arrays."""

    def test_fields_on_points(self):
        self.samples("images")
        *grid, points, cells, whole = self.read(self.folder / "points.vti")
        self.assertEqual(grid, [(2, 3, 4), (-1, 0, 0.1), (0.5, 1 / 3, 2)])
        self.assertEqual((cells, whole["TimeValue"].tolist()), ({}, [1.25]))
        expected = {
            "block": block("float64"),
            '<θ> & "φ"': block("int16"),
            "mask": block("bool").astype("uint8"),
        }
        self.assertEqual(list(points), list(expected))
        for name, array in expected.items():
            self.assertEqual(points[name].dtype, array.dtype)
            assert_array_equal(points[name], array.ravel(order="F"))

    def test_vectors_on_the_cells_of_a_plane(self):
        self.samples("images")
        *grid, points, cells, whole = self.read(self.folder / "cells.vti")
        self.assertEqual((grid, points, whole), ([(3, 4, 1), (0, 0, 0), (2, 3, 1)], {}, {}))
        assert_array_equal(cells["flow"], block("float32").transpose(1, 0, 2).reshape(6, 4))
        assert_array_equal(cells["slice"], block("float64")[:, :, 1].ravel(order="F"))


@unittest.skipUnless(importlib.util.find_spec("vtkmodules"), "needs VTK")
class ImagesInVtk(Images, InFolder):
    def read(self, path):
        from vtkmodules.util.numpy_support import vtk_to_numpy
        from vtkmodules.vtkIOXML import vtkXMLImageDataReader

        reader = vtkXMLImageDataReader()
        reader.SetFileName(str(path))
        reader.Update()
        image = reader.GetOutput()
        arrays = [
            {
                data.GetArrayName(n): vtk_to_numpy(data.GetArray(n)).copy()
                for n in range(data.GetNumberOfArrays())
            }
            for data in (image.GetPointData(), image.GetCellData(), image.GetFieldData())
        ]
        return image.GetDimensions(), image.GetOrigin(), image.GetSpacing(), *arrays


class ImagesAsXml(Images, InFolder):
    """The same checks where VTK, which is large, is not installed."""

    def read(self, path):
        text, raw = path.read_bytes().split(b'<AppendedData encoding="raw">\n_')
        image = ElementTree.fromstring(text + b"</VTKFile>").find("ImageData")

        def numbers(name):
            return tuple(map(float, image.get(name).split()))

        def values(tag):
            dtype = numpy.dtype(tag.get("type").lower())
            if tag.get("format") == "ascii":
                return numpy.array(tag.text.split(), dtype)
            start = int(tag.get("offset"))
            (size,) = struct.unpack_from("=Q", raw, start)
            flat = numpy.frombuffer(raw, dtype, size // dtype.itemsize, start + 8)
            return flat.reshape(-1, int(tag.get("NumberOfComponents"))).squeeze()

        arrays = [
            {tag.get("Name"): values(tag) for tag in image.iterfind(f".//{kind}/DataArray")}
            for kind in ("PointData", "CellData", "FieldData")
        ]
        points = tuple(last + 1 for last in numbers("WholeExtent")[1::2])
        return points, numbers("Origin"), numbers("Spacing"), *arrays


class Pictures(InFolder):
    def read(self, name):
        """The number of the colour of each element (x, y), and the palette."""
        data = (self.folder / name).read_bytes()
        self.assertEqual(data[:8], b"\x89PNG\r\n\x1a\n")
        at, chunks = 8, {}
        while at < len(data):
            size, kind = struct.unpack_from(">I4s", data, at)
            body, crc = struct.unpack_from(f">{size}sI", data, at + 8)
            self.assertEqual(crc, zlib.crc32(kind + body))
            chunks[kind] = chunks.get(kind, b"") + body
            at += size + 12
        self.assertEqual(struct.unpack(">II5B", chunks[b"IHDR"]), (480, 640, 8, 3, 0, 0, 0))
        rows = numpy.frombuffer(zlib.decompress(chunks[b"IDAT"]), "uint8").reshape(640, 481)
        self.assertFalse(rows[:, 0].any())  # no row has a filter
        shades = rows[::-160, 1::160].T
        assert_array_equal(shades.repeat(160, 0).repeat(160, 1), rows[::-1, 1:].T)
        return shades, numpy.frombuffer(chunks[b"PLTE"], "uint8").reshape(256, 3)

    def test_zero_is_white_and_a_nan_stands_out(self):
        self.assertEqual(self.samples("images"), ["-6", "6"])
        shades, palette = self.read("signed.png")
        expected = numpy.floor((block("float64")[0] + 6) / 12 * 254 + 0.5)
        expected[2, 0] = 255
        assert_array_equal(shades, expected)
        self.assertGreater(palette[shades[1, 1]].min(), 240)
        self.assertEqual([palette[shade].argmax() for shade in (0, 254, 255)], [2, 0, 1])

    def test_values_beyond_a_given_range_take_its_ends(self):
        self.samples("images")
        shades, palette = self.read("given.png")
        assert_array_equal(shades, block("int16")[0].clip(0, 2) * 127)
        self.assertLess(palette[0].sum(), palette[254].sum())


unittest.main()
