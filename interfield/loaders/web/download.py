"""Pages of records saved as JSON Lines, in a way that can stop anywhere and go on with no repeat or loss.

A hidden bookmark beside the file holds the question, the next page's cursor, and the length that the file
had when the pages before it were on disk. The ids in the file say what else need not be saved again.
"""

import json
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from datetime import date
from pathlib import Path
from typing import IO, Any, NamedTuple

from filelock import FileLock, Timeout

from interfield.errors import InterfieldError
from interfield.io.saving import when_free
from interfield.loaders.web.client import RefusedError, TooSlowError
from interfield.schema.records import Fetch

Record = dict[str, Any]

PARTIAL_SEARCH = "OpenAlex ran out of time, and gave only part of a search. Use rarer words."


class ResultPage(NamedTuple):
    records: list[Record]
    next: str | None
    """The cursor of the page after it, if there is one."""
    is_partial: bool = False
    """The service ran out of time, and gave what it had found until then."""


@dataclass(frozen=True)
class _Bookmark:
    question: dict[str, str]
    cursor: str | None = None
    length: int = 0
    finished: bool = False


class Download:
    """A resumable download of one query's records into one file. Each record has an ``id``."""

    def __init__(self, path: Path, stream: IO[bytes], bookmark: _Bookmark) -> None:
        self._path, self._stream = path, stream
        self._ids = set(_saved_ids(path, stream))
        self._bookmark = bookmark if bookmark.length <= stream.tell() else _Bookmark(bookmark.question)

    @property
    def saved(self) -> int:
        return len(self._ids)

    @property
    def finished(self) -> bool:
        return self._bookmark.finished

    def run(
        self,
        page_at: Callable[[str | None], ResultPage],
        complete: Callable[[Record], Record] = dict,
        limit: int | None = None,
    ) -> Iterator[int]:
        """Save records until the file has all, or ``limit``, and yield how many it has after each page."""
        is_first = True
        while not self.finished and (limit is None or self.saved < limit):
            try:
                page = page_at(self._bookmark.cursor)
            except RefusedError:
                if not (is_first and self._bookmark.cursor):
                    raise
                page = page_at(None)  # The cursor of an earlier run has expired.
            is_first = False
            if (whole := self._save(page, complete, limit)) and page.is_partial:
                raise TooSlowError(PARTIAL_SEARCH)
            if whole:
                self._turn_to(page.next)
            yield self.saved

    def _save(self, page: ResultPage, complete: Callable[[Record], Record], limit: int | None) -> bool:
        """Whether the whole page fitted within the limit."""
        for record in page.records:
            if record["id"] in self._ids:
                continue
            if self.saved == limit:
                return False
            self._stream.write(json.dumps(complete(record)).encode() + b"\n")
            self._stream.flush()
            self._ids.add(record["id"])
        return True

    def _turn_to(self, cursor: str | None) -> None:
        os.fsync(self._stream.fileno())
        self._bookmark = replace(
            self._bookmark, cursor=cursor, length=self._stream.tell(), finished=not cursor
        )
        _write(self._path, self._bookmark)


@contextmanager
def download(path: Path, question: Mapping[str, str]) -> Iterator[Download]:
    """Lock a file and begin or resume its download. A file that holds anything else is refused."""
    try:
        if path.is_dir():
            raise InterfieldError(f"{path} is a folder. Name a file.")
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(_beside(path, "lock"), timeout=0):
            bookmark = _bookmark(path, dict(question))
            with path.open("a+b") as stream:
                yield Download(path, stream, bookmark)
    except Timeout:
        raise InterfieldError(
            f"Another fetch is writing {path}. Wait for it, or name another file."
        ) from None
    except OSError as error:
        raise InterfieldError(f"{path} cannot be written: {error.strerror}.") from error


def _bookmark(path: Path, question: dict[str, str]) -> _Bookmark:
    """An empty file is free for any question, but remembers that its own had no records."""
    try:
        bookmark = _Bookmark(**json.loads(_beside(path, "fetch").read_bytes())) if path.exists() else None
    except (FileNotFoundError, ValueError, TypeError):
        bookmark = None
    if bookmark and bookmark.question == question:
        return bookmark
    if path.exists() and path.stat().st_size:
        cause = (
            "holds the works of another fetch" if bookmark else "exists, and is no fetch that can be resumed"
        )
        raise _in_the_way(path, cause)
    _write(path, fresh := _Bookmark(question))
    return fresh


def _saved_ids(path: Path, stream: IO[bytes]) -> Iterator[str]:
    """The ids on the whole lines. A line that a kill left unfinished is dropped."""
    length = stream.seek(0)
    for number, line in enumerate(stream, 1):
        if not line.endswith(b"\n"):
            break
        try:
            yield str(json.loads(line)["id"])
        except (ValueError, LookupError, TypeError):
            raise _in_the_way(path, f"was changed at line {number} after it was fetched") from None
        length += len(line)
    if length < stream.seek(0, os.SEEK_END):
        stream.truncate(stream.seek(length))


def _write(path: Path, bookmark: _Bookmark) -> None:
    draft = _beside(path, "draft")
    draft.write_text(json.dumps(asdict(bookmark)), encoding="ascii")
    when_free(lambda: draft.replace(_beside(path, "fetch")))


def _beside(path: Path, ending: str) -> Path:
    return path.with_name(f".{path.name}.{ending}")


def _in_the_way(path: Path, cause: str) -> InterfieldError:
    return InterfieldError(f"{path} {cause}. Name another file, or delete this one.")


def fetch_of(path: Path) -> Fetch | None:
    """Return the request that a file answers, if it was downloaded."""
    try:
        bookmark = _Bookmark(**json.loads(_beside(path, "fetch").read_bytes()))
        selection = {str(key): str(value) for key, value in bookmark.question.items()}
        return Fetch(selection, date.fromtimestamp(path.stat().st_mtime).isoformat(), bool(bookmark.finished))
    except (OSError, ValueError, TypeError, AttributeError):
        return None
