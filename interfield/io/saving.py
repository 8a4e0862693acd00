"""Atomic writes: a file appears whole or not at all, whenever the program dies and however full the disk."""

import os
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, TypeVar

from interfield.errors import InterfieldError

T = TypeVar("T")

DRAFT = ".draft"
"""The suffix of a file that is not finished. One is left behind only by a program that was killed."""

_ATTEMPTS, _PAUSE_SECONDS = 100, 0.02


@contextmanager
def whole_file(path: Path, *, private: bool = False) -> Iterator[IO[bytes]]:
    """Yield a stream that replaces ``path`` if the block succeeds. Only its owner can read a private file."""
    draft, mode = path.with_name(f".{path.name}.{secrets.token_hex(4)}{DRAFT}"), 0o600 if private else 0o666
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        when_free(lambda: draft.replace(path))
    finally:
        draft.unlink(missing_ok=True)


def when_free(action: Callable[[], T]) -> T:
    """Do something to a file, and try again for two seconds while that is denied.

    Windows denies replacing a file while another program reads it, and reading one while it is replaced.
    """
    for _ in range(_ATTEMPTS):
        with suppress(PermissionError):
            return action()
        time.sleep(_PAUSE_SECONDS)
    return action()


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Turn the system's refusal into a message about the path that the user named."""
    try:
        yield
    except OSError as error:
        raise InterfieldError(
            f"{path}: cannot be written: {error.strerror}. "
            "Close it if it is open, make room, or choose another path."
        ) from error
