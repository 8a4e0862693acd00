"""A lock between processes, which any number of writing commands share and a backup takes alone.

Each holder locks a file of its own, so the system frees it when the holder dies.
"""

import logging
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from filelock import FileLock, Timeout

_GATE = "gate"  # held briefly to join the holders, and throughout by whoever is alone
_POLL_SECONDS = 0.2
_OWN: ContextVar[tuple[Path, ...]] = ContextVar("own", default=())


@contextmanager
def shared(folder: Path) -> Iterator[None]:
    """Keep ``exclusive`` waiting, in every other thread and process, until the block ends."""
    file = folder / f"{uuid.uuid4().hex}.holder"
    with FileLock(folder / _GATE):
        (lock := FileLock(file)).acquire()
    before = _OWN.set((*_OWN.get(), file))
    try:
        yield
    finally:
        _OWN.reset(before)
        lock.release()
        with suppress(OSError):
            file.unlink()


@contextmanager
def exclusive(folder: Path) -> Iterator[None]:
    """Wait until nobody else is in a ``shared`` block, and let nobody enter one until this block ends."""
    announced = False
    while True:
        with if_alone(folder) as alone:
            if alone:
                yield
                return
        if not announced:
            logging.getLogger("interfield").info("Waiting for another change to finish.")
            announced = True
        time.sleep(_POLL_SECONDS)


@contextmanager
def if_alone(folder: Path) -> Iterator[bool]:
    """Yield whether nobody else is in a ``shared`` block. Nobody enters one until this block ends."""
    with FileLock(folder / _GATE):
        yield not any(_is_held(file) for file in folder.glob("*.holder") if file not in _OWN.get())


def _is_held(file: Path) -> bool:
    try:
        FileLock(file, blocking=False).acquire().lock.release()
    except Timeout:
        return True
    file.unlink(missing_ok=True)
    return False
