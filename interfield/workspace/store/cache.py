"""Arrays exported from the graph, kept on disk. Any of these files may be deleted or damaged at no loss."""

import logging
import time
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from interfield.corpus.packing import Arrays, pack, unpack
from interfield.errors import InterfieldError
from interfield.io.mapping import map_arrays, save_arrays
from interfield.io.saving import DRAFT

log = logging.getLogger("interfield")

KINDS = ("corpus", "model", "indexes", "layout", "statements", "stated-corpus", "stated-model")

_LAYOUT = 14
"""Raise it when the same graph would give other arrays, as after a change to the stop words."""
_ABANDONED_SECONDS = 600

# The home may hold a user's own files, so only names of these exact shapes are ever deleted.
_HEX = "[0-9a-f]"
_ORCID = "####-####-####-###[0-9X]".replace("#", "[0-9]")
DIGEST = _HEX * 16
FETCHED_WORKS = f"{DIGEST}.jsonl"


def erase_copies(home: Path) -> None:
    """Delete the arrays of every database that this home has used, and the works that ``start`` fetched."""
    for kind in (f"{name}.npz" for name in KINDS):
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
    """One database's cache folder. It keeps the latest version of each of the ``KINDS`` of arrays."""

    def __init__(self, home: Path, database: str) -> None:
        self._folder = home / "cache" / "".join(filter(str.isalnum, database))

    def get(self, name: str, version: str) -> Arrays | None:
        """Return the arrays if their version begins with this one."""
        with suppress(Exception):  # By where the damage is, zipfile and NumPy raise nearly any kind.
            arrays = map_arrays(self._folder / f"{name}.npz")
            if unpack(str, arrays, "version").startswith(f"{_LAYOUT}-{version}"):
                return arrays
        return None

    def put(self, name: str, version: str, arrays: Iterable[tuple[str, NDArray[Any]]]) -> None:
        assert name in KINDS, "forgetting a person erases only these"
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._drop_abandoned_drafts()
            stamp = pack(f"{_LAYOUT}-{version}", "version").items()
            save_arrays(self._folder / f"{name}.npz", chain(stamp, arrays))
        except OSError as error:
            log.warning(
                "Nothing can be cached in %s (%s), so answers will be slower.", self._folder, error.strerror
            )

    def _drop_abandoned_drafts(self) -> None:
        for draft in self._folder.glob(f".*.npz.{_HEX * 8}{DRAFT}"):
            with suppress(FileNotFoundError):
                if time.time() - draft.stat().st_mtime > _ABANDONED_SECONDS:
                    draft.unlink()
