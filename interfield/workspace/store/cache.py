"""Arrays exported from the graph, kept on disk. Any of these files may be deleted or damaged at no loss."""

import logging
import shutil
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from interfield.io.saving import DRAFT, whole_file
from interfield.models.arrays import pack, unpack

T = TypeVar("T")

log = logging.getLogger("interfield")

_LAYOUT = 5
"""Raise it when the same graph would give other arrays, as after a change to the stop words."""
_ABANDONED_SECONDS = 600


def clear_caches(home: Path) -> None:
    """Those of every database that this home has used."""
    shutil.rmtree(home / "cache", ignore_errors=True)


class Cache:
    """One database's folder. It holds one file of each kind: the latest."""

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
        for draft in self._folder.glob(f".*{DRAFT}"):
            with suppress(FileNotFoundError):
                if time.time() - draft.stat().st_mtime > _ABANDONED_SECONDS:
                    draft.unlink()

    def _file(self, kind: type) -> Path:
        return self._folder / f"{kind.__name__.lower()}.npz"
