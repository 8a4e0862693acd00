"""NumPy's ``.npz`` files, laid out so that their arrays can be mapped into memory, as NumPy's own cannot."""

import mmap
import os
import struct
import sys
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from interfield.io.saving import whole_file

_ALIGNMENT = npy.ARRAY_ALIGN
_ZIP_HEADER, _ZIP64_FIELD = struct.Struct("<26xHH"), 20
_PADDING = struct.Struct("<HH")
_SEALED = 946_684_800
"""The modification time that a finished file is given. Whatever writes to it later changes that."""


def save_arrays(path: Path, arrays: Iterable[tuple[str, NDArray[Any]]]) -> None:
    with whole_file(path) as stream, zipfile.ZipFile(stream, "w") as archive:
        for name, array in arrays:
            member = zipfile.ZipInfo(f"{name}.npy")
            headers = _ZIP_HEADER.size + len(member.filename.encode()) + _PADDING.size + _ZIP64_FIELD
            gap = -(stream.tell() + headers) % _ALIGNMENT
            member.extra = _PADDING.pack(0xD935, gap) + bytes(gap)
            with archive.open(member, "w", force_zip64=True) as content:
                npy.write_array(content, np.asarray(array, order="C"), (1, 0), allow_pickle=False)
    with suppress(OSError):
        os.utime(path, (_SEALED, _SEALED))


def map_arrays(path: Path) -> dict[str, NDArray[Any]]:
    """Return arrays that are read as they are used. Only a file that may have been changed is checked."""
    with path.open("rb") as stream, zipfile.ZipFile(stream) as archive:
        if os.fstat(stream.fileno()).st_mtime != _SEALED and archive.testzip():
            raise zipfile.BadZipFile
        memory: mmap.mmap | bytearray
        if sys.platform == "win32":  # There, nobody could replace or erase a file while it is mapped.
            memory = bytearray(stream.seek(0, os.SEEK_END))
            stream.seek(0)
            stream.readinto(memory)
        else:
            memory = mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_COPY)
        return {one.filename.removesuffix(".npy"): _array(stream, one, memory) for one in archive.infolist()}


def _array(stream: IO[bytes], member: zipfile.ZipInfo, memory: mmap.mmap | bytearray) -> NDArray[Any]:
    stream.seek(member.header_offset)
    stream.seek(sum(_ZIP_HEADER.unpack(stream.read(_ZIP_HEADER.size))), os.SEEK_CUR)
    npy.read_magic(stream)
    shape, _, dtype = npy.read_array_header_1_0(stream)
    return np.frombuffer(memory, dtype, np.prod(shape, dtype=int), stream.tell()).reshape(shape)
