"""Reading and writing the file of a link model, the built-in one included."""

import zipfile
import zlib
from functools import cache
from os import PathLike
from pathlib import Path

import numpy as np

from interfield.errors import Cure
from interfield.io.files import File
from interfield.io.saving import whole_file, writing_to
from interfield.models import links as link_package
from interfield.models.links.model import LinkModel

FORMAT = 2
"""Rises with any change to the arrays or to the cues, since a model knows its cues by name."""
DEFAULT_MODEL = Path(link_package.__file__).with_name("default.npz")

Where = str | PathLike[str]

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, TypeError, RuntimeError, OSError)


def open_model(path: Where | None = None) -> LinkModel:
    """Read the link model in a file, or with no path the default one."""
    return _default_model() if path is None else _read(File(path))


def save_model(model: LinkModel, path: Path) -> None:
    with writing_to(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with whole_file(path) as stream:
            np.savez_compressed(stream, allow_pickle=False, format=FORMAT, id=model.id, **model.arrays())


@cache
def _default_model() -> LinkModel:
    return _read(File(DEFAULT_MODEL))


def _read(file: File) -> LinkModel:
    damaged = file.error("this is not a link model, or it is damaged.", cure=Cure.TRAIN_LINKS)
    with file.open() as stream:
        try:
            with np.lib.npyio.NpzFile(stream, allow_pickle=False) as arrays:
                if (version := int(arrays["format"])) > FORMAT:
                    raise file.error(
                        f"a newer Interfield wrote this link model, in format {version}. Upgrade Interfield."
                    )
                model, written = LinkModel.from_arrays(dict(arrays)), str(arrays["id"])
        except _DAMAGE as error:
            raise damaged from error
    if model.id != written:
        raise damaged
    return model
