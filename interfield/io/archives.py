"""The files inside a zip archive, read in place."""

import zipfile
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO, Any

from interfield import limits
from interfield.io.files import File, most_expanded

_OFFICE = {"[Content_Types].xml", "mimetype"}
"""A workbook and a Word file are zip archives too, and hold one of these."""
_LOCKED = 1
_UNPACKABLE = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


@dataclass(frozen=True)
class _Member:
    """Opens a file in an archive. Another process opens the archive anew."""

    archive: zipfile.ZipFile
    entry: zipfile.ZipInfo

    def __call__(self) -> IO[bytes]:
        return self.archive.open(self.entry)

    def __reduce__(self) -> tuple[Any, ...]:
        return _reopened, (self.archive.filename, self.entry)


def _reopened(path: str, entry: zipfile.ZipInfo) -> _Member:
    return _Member(zipfile.ZipFile(path), entry)


def members(path: Path, encoding: str | None) -> list[File] | None:
    """Return the files in an archive, or None if this is none. An archive within it is not opened."""
    whole = File(path)
    with whole.open() as stream:
        if stream.read(4) != b"PK\x03\x04":
            return None
    try:
        archive = zipfile.ZipFile(path)
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        return None
    entries = sorted((entry for entry in archive.infolist() if not entry.is_dir()), key=lambda e: e.filename)
    if _OFFICE & {entry.filename for entry in entries}:
        return None
    if len(entries) > limits.MOST_MEMBERS:
        raise whole.error(f"the archive holds more than {limits.MOST_MEMBERS:,} files. Unpack it.")
    if sum(entry.file_size for entry in entries) > most_expanded(path.stat().st_size):
        raise whole.error(
            f"it unpacks to more than {limits.MOST_EXPANSION} times its size. Unpack it yourself."
        )
    if any(entry.flag_bits & _LOCKED or entry.compress_type not in _UNPACKABLE for entry in entries):
        raise whole.error("the archive has a password, or an unusual compression. Unpack it.")
    return [
        File(f"{path}/{entry.filename}", encoding, _Member(archive, entry))
        for entry in entries
        if not is_hidden(PurePosixPath(entry.filename).parts)
    ]


def is_hidden(parts: tuple[str, ...]) -> bool:
    return any(part.startswith((".", "~$", "__MACOSX")) for part in parts)
