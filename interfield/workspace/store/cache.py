"""Arrays exported from the graph, kept on disk. Any of these files may be deleted or damaged at no loss."""

import logging
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from interfield.errors import InterfieldError
from interfield.io.saving import DRAFT, whole_file
from interfield.models.arrays import pack, unpack

T = TypeVar("T")

log = logging.getLogger("interfield")

_LAYOUT = 8
"""Raise it when the same graph would give other arrays, as after a change to the stop words."""
_ABANDONED_SECONDS = 600

# The home may hold a user's own files, so only names of these exact shapes are ever deleted.
_HEX = "[0-9a-f]"
_ORCID = "####-####-####-###[0-9X]".replace("#", "[0-9]")
DIGEST = _HEX * 16
FETCHED_WORKS = f"{DIGEST}.jsonl"


def erase_copies(home: Path) -> None:
    """Delete the arrays of every database that this home has used, and the works that ``start`` fetched."""
    for kind in ("corpus.npz", "model.npz", "layout.npz"):
        delete_files(home, f"cache/{_HEX * 32}/{kind}")
        delete_files(home, f"cache/{_HEX * 32}/.{kind}.{_HEX * 8}{DRAFT}")
    for name in (FETCHED_WORKS, *(f".{FETCHED_WORKS}.{end}" for end in ("fetch", "draft", "lock"))):
        delete_files(home, f"start/{_ORCID}/{name}")


def delete_files(home: Path, pattern: str) -> None:
    """Delete the files that fit a glob pattern, and the folders below ``home`` that this leaves empty."""
    for path in list(home.glob(pattern)):
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise InterfieldError(f"{path} cannot be deleted: {error.strerror}.") from error
        with suppress(OSError):
            for folder in path.relative_to(home).parents[:-1]:
                (home / folder).rmdir()


class Cache:
    """One database's cache folder, with the latest corpus, model and map."""

    def __init__(self, home: Path, database: str) -> None:
        self._folder = home / "cache" / "".join(filter(str.isalnum, database))

    def get(self, kind: type[T], version: str) -> T | None:
        with (
            suppress(Exception),  # By where the damage is, zipfile and NumPy raise nearly any kind.
            self._file(kind).open("rb") as stream,
            np.lib.npyio.NpzFile(stream) as arrays,
        ):
            if unpack(str, arrays, "version") == f"{_LAYOUT}-{version}":
                return unpack(kind, arrays)
        return None

    def put(self, value: Any, version: str) -> None:
        arrays: dict[str, Any] = pack(value) | pack(f"{_LAYOUT}-{version}", "version")
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._drop_abandoned_drafts()
            with whole_file(self._file(type(value))) as stream:
                np.savez(stream, **arrays)
        except OSError as error:
            log.warning(
                "Nothing can be cached in %s (%s), so answers will be slower.", self._folder, error.strerror
            )

    def _drop_abandoned_drafts(self) -> None:
        for draft in self._folder.glob(f".*.npz.{_HEX * 8}{DRAFT}"):
            with suppress(FileNotFoundError):
                if time.time() - draft.stat().st_mtime > _ABANDONED_SECONDS:
                    draft.unlink()

    def _file(self, kind: type) -> Path:
        return self._folder / f"{kind.__name__.lower()}.npz"
