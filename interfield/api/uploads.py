"""The files that a request carries, saved under names that cannot lead anywhere else."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory

from flask import request

from interfield.errors import InterfieldError

_UNSAFE = re.compile(r'[\x00-\x1f\x7f<>:"|?*\ud800-\udfff]|^[.~$ ]+|[. ]+$')
_LONGEST_NAME = 60
"""In characters of up to four bytes each. The end is kept, since it tells the kind."""


def allow(size: int) -> None:
    """Raise the limit on this request's body. Call it before the form is read."""
    request.max_content_length = request.max_form_memory_size = size


def save(field: str, folder: Path) -> list[Path]:
    """Each file gets a numbered folder, so that two may have one name."""
    paths = []
    for number, upload in enumerate(request.files.getlist(field)):
        if upload.filename:
            name = _UNSAFE.sub("_", PureWindowsPath(upload.filename).name[-_LONGEST_NAME:]) or "file"
            paths.append(folder / str(number) / (f"_{name}" if _is_device(name) else name))
            paths[-1].parent.mkdir(parents=True)
            upload.save(paths[-1])
    return paths


@contextmanager
def uploaded(field: str) -> Iterator[list[Path]]:
    """Yield the files for a moment. An error names each as its sender does."""
    with TemporaryDirectory(prefix="interfield-") as folder:
        try:
            yield save(field, Path(folder))
        except InterfieldError as error:
            cause = re.sub(rf"{re.escape(folder)}[\\/]\d+[\\/]", "", error.cause)
            raise InterfieldError(cause, error.cure) from error


def _is_device(name: str) -> bool:
    return bool(re.fullmatch(r"(?i:con|prn|aux|nul|com\d|lpt\d) *", name.partition(".")[0]))
