"""A user's file, plain or gzipped, as bytes or as text. A workbook's text is its cells between tabs."""

import codecs
import csv
import gzip
import hashlib
import io
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property, partial
from os import PathLike
from pathlib import Path
from typing import IO, Any, cast

import ftfy
from ftfy.fixes import remove_terminal_escapes

from interfield import limits
from interfield.errors import Cure, InterfieldError
from interfield.io import workbooks
from interfield.io.escaping import encodable

_GZIP_MARK = b"\x1f\x8b"
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_HEAD = 1 << 16
SOME_ENCODINGS = "cp1250, cp1251, cp1254, shift_jis or gbk"


class NoWorkbookError(InterfieldError):
    """The file is packed as a workbook is, and cannot be opened as one."""


@dataclass(slots=True)
class Gauge:
    """Counts the text read since the last record ended, for the limits. A format's reader resets it."""

    characters: int = 0
    lines: int = 0

    def reset(self) -> None:
        self.characters = self.lines = 0


def most_expanded(size: int) -> int:
    """Return the largest size to which compressed or abbreviated data of this size may expand."""
    return limits.MOST_EXPANSION * size + limits.FREE_EXPANSION


class _ExpansionError(Exception):
    pass


class _Gunzipped(gzip.GzipFile):
    def __init__(self, raw: IO[bytes]) -> None:
        super().__init__(fileobj=raw)
        self._raw = raw

    def read(self, size: int | None = -1) -> bytes:
        return self._checked(super().read(size))

    def read1(self, size: int = -1) -> bytes:
        return self._checked(super().read1(size))

    def _checked(self, content: bytes) -> bytes:
        if self.tell() > most_expanded(self._raw.tell()):
            raise _ExpansionError
        return content


class File:
    """A file to read. Whatever goes wrong with it is raised as a message that names it.

    ``path`` is for showing and storing, with any bytes that are not UTF-8 escaped. Read it through ``open``.
    """

    def __init__(
        self, path: str | PathLike[str], encoding: str | None = None, opener: Callable[[], Any] | None = None
    ) -> None:
        """``opener`` gives the bytes of a file that is inside an archive."""
        self._open: Callable[[], Any] = opener or partial(Path(path).open, "rb")
        self.path = Path(encodable(str(Path(path))))
        try:
            self.encoding = encoding and io.TextIOWrapper(io.BytesIO(), codecs.lookup(encoding).name).encoding
        except (LookupError, ValueError):
            raise InterfieldError(
                f"There is no encoding {encoding!r}. Try such as {SOME_ENCODINGS}."
            ) from None
        self.is_western = False
        """Whether it was read, is neither UTF-8 nor UTF-16, and so was taken for Windows-1252."""

    @property
    def size(self) -> int:
        """Its bytes on the disk. It is 0 for a file in an archive, and for one that cannot be found."""
        with suppress(OSError):
            return self.path.stat().st_size
        return 0

    def portable(self) -> "File":
        """Return the file with its bytes, for a process that cannot open it."""
        with self.open() as stream:
            return File(self.path, self.encoding, partial(_opened, stream.read()))

    def error(self, cause: str, place: str = "", cure: Cure | None = None) -> InterfieldError:
        return InterfieldError(f"{self.path}, {place}: {cause}" if place else f"{self.path}: {cause}", cure)

    def overlong(self, place: str) -> InterfieldError:
        return self.error(
            f"a record is longer than {limits.LONGEST_RECORD:,} characters, or never ends."
            " Remove it, or export the records one by one.",
            place,
        )

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """The file's bytes, unzipped if they are gzipped."""
        try:
            with self._open() as raw:
                yield cast(IO[bytes], _Gunzipped(raw)) if raw.peek(2).startswith(_GZIP_MARK) else raw
        except _ExpansionError:
            raise self.error(
                f"the gzip data unpacks to more than {limits.MOST_EXPANSION} times its size."
                " If you trust the file, unpack it and give the result."
            ) from None
        except (EOFError, zlib.error, gzip.BadGzipFile, zipfile.BadZipFile) as error:
            raise self.error("the packed data is cut off or damaged. Download the file again.") from error
        except OSError as error:
            raise self.error(f"cannot be read: {error.strerror}.") from error

    def digest(self) -> str:
        with self.open() as stream:
            return hashlib.file_digest(cast(io.BufferedReader, stream), "sha256").hexdigest()[:16]

    def head(self) -> str:
        """Return the start of the text, from which the format is detected, even if the rest is not text."""
        if self.worksheets:
            start = "".join(_tabbed(rows[:100])[:_HEAD] + "\n" for rows in self.worksheets.values())
        elif self._whole is not None:
            start = self._whole[:_HEAD]
        else:
            with self.open() as stream:
                start = stream.read(_HEAD).decode(self.encoding or "utf-8-sig", errors="replace")
        return io.StringIO(start, newline=None).read().lstrip(" \n") if start.strip() else ""

    def text(self) -> str:
        """The whole of a document."""
        with self.open_text() as stream:
            text = stream.read(limits.LONGEST_DOCUMENT + 1)
        if len(text) > limits.LONGEST_DOCUMENT:
            raise self.error(f"the text is longer than {limits.LONGEST_DOCUMENT:,} characters. Split it.")
        return text

    def lines(self, gauge: Gauge | None = None) -> Iterator[str]:
        """Yield the lines. The limit on a record applies to each, or with a gauge to all since its reset."""
        read = gauge or Gauge()
        with self.open_text() as stream:
            for number, line in enumerate(iter(partial(stream.readline, limits.LONGEST_RECORD + 1), ""), 1):
                read.characters += len(line)
                read.lines += 1
                if read.characters > limits.LONGEST_RECORD:
                    raise self.overlong(f"line {number - read.lines + 1}")
                if read.lines > limits.MOST_LINES:
                    cause = f"no record ends in the next {limits.MOST_LINES:,} lines. End it, or remove it."
                    raise self.error(cause, f"line {number - read.lines + 1}")
                if gauge is None:
                    read.characters = read.lines = 0
                yield line

    @contextmanager
    def open_text(self) -> Iterator[IO[str]]:
        """The text, with line feeds whatever the file uses. A large dump is streamed."""
        if self._whole is not None:
            yield io.StringIO(self._whole, newline=None)
            return
        try:
            with self.open() as stream, io.TextIOWrapper(stream, self.encoding or "utf-8-sig") as text:
                yield text
        except UnicodeDecodeError as error:
            cause = f"it is so large that it is read as {self.encoding or 'UTF-8'}, which it is not."
            raise self.error(cause, cure=Cure.NAME_ENCODING) from error

    @cached_property
    def worksheets(self) -> workbooks.Sheets:
        """The rows of each sheet, if this is a workbook of Excel or LibreOffice."""
        with self.open() as stream:
            mark = stream.read(4)
            if mark not in _WORKBOOK_MARKS:
                return {}
            content = mark + stream.read(limits.LARGEST_UNSTREAMED_FILE)
            is_whole = not stream.read(1)
        try:
            if not is_whole:
                raise workbooks.UnreadableError
            return workbooks.sheets_in(content, limits.MOST_CELLS, limits.WORKBOOK_MEMORY)
        except workbooks.UnreadableError as error:
            raise NoWorkbookError(
                f"{self.path}: this is an archive, a document, or a workbook that is locked, damaged, cut off"
                f" or over {limits.LARGEST_UNSTREAMED_FILE >> 20} MiB. Unpack it, or save it again as CSV."
            ) from error
        except workbooks.TooLargeError as error:
            raise self.error(
                f"the workbook spans more than {limits.MOST_CELLS:,} cells, needs more than"
                f" {limits.WORKBOOK_MEMORY >> 20:,} MiB of memory, or is damaged."
                " Delete any far-off cells, or save the table as CSV."
            ) from error

    @cached_property
    def _whole(self) -> str | None:
        """The whole text, or None if the file is too large to hold."""
        if self.worksheets:
            return "".join(map(_tabbed, self.worksheets.values()))
        with self.open() as stream:
            content = stream.read(limits.LARGEST_UNSTREAMED_FILE + 1)
        if len(content) > limits.LARGEST_UNSTREAMED_FILE:
            return None
        try:
            text, encoding = (
                (content.decode(self.encoding), "") if self.encoding else ftfy.guess_bytes(content)
            )
        except UnicodeError as error:
            raise self.error(f"this is not text in {self.encoding}.", cure=Cure.NAME_ENCODING) from error
        self.is_western = encoding.endswith(("1252", "macroman"))
        return remove_terminal_escapes(text).removeprefix("\ufeff")


def _opened(content: bytes) -> IO[bytes]:
    return io.BufferedReader(io.BytesIO(content))


def _tabbed(rows: list[list[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(rows)
    return text.getvalue()
