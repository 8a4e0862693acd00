"""Finding an encoder's files: in a folder, in the cache of the Hugging Face hub, or on the hub."""

import hashlib
import io
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from interfield.errors import Cure, InterfieldError, NotFoundError, UnavailableError
from interfield.progress import Progress, silent

_ONNX = ("onnx/model_quantized.onnx", "onnx/model_quint8_avx2.onnx", "onnx/model.onnx", "model.onnx")
"""In order of preference. Weights of eight bits are a quarter of the size, and faster."""
_TORCH = "model.safetensors"
_TOKENIZER = "tokenizer.json"


@dataclass(frozen=True)
class EncoderId:
    name: str = ""
    """A model on the hub, or the absolute path of a folder. Empty for no encoder."""
    revision: str = ""
    """The model's commit, or a digest of the folder's weights."""


DEFAULT = EncoderId("Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9")


def find(name: str, revision: str | None = None, progress: Progress = silent) -> EncoderId:
    """Fetch the encoder that a user names, unless it is at hand, and return its exact id.

    Raise ``UnavailableError`` if the hub cannot be reached.
    """
    if (folder := Path(name).expanduser()).is_dir():
        return EncoderId(str(folder.resolve()), _digest(weights_in(folder)))
    revision = DEFAULT.revision if name == DEFAULT.name and not revision else revision
    return EncoderId(name, _snapshot(name, revision, progress).name)


def folder_of(encoder: EncoderId) -> Path:
    """Return the folder that holds just this encoder. One from the hub is fetched if it is missing."""
    if not (folder := Path(encoder.name)).is_absolute():
        return _snapshot(encoder.name, encoder.revision, silent)
    if _digest(weights_in(folder)) != encoder.revision:
        raise NotFoundError(f"The encoder in {folder} has changed since the model was trained.", Cure.TRAIN)
    return folder


def weights_in(folder: Path) -> Path:
    files = [name for name in (*_ONNX, _TORCH, _TOKENIZER) if (folder / name).is_file()]
    return folder / _weights(str(folder), files)


def _weights(name: str, files: list[str]) -> str:
    """Return the preferred file of weights among an encoder's files, or raise if it cannot be run."""
    usable = [file for file in (*_ONNX, _TORCH) if file in files]
    if not usable or _TOKENIZER not in files:
        raise NotFoundError(
            f"{name} is no sentence encoder: that has {_TOKENIZER}, and onnx/model.onnx or {_TORCH}."
        )
    if usable[0] == _TORCH and not find_spec("sentence_transformers"):
        raise InterfieldError(
            f"{name} has no ONNX weights, so it needs sentence-transformers, "
            "which Interfield's extra `encoders` has."
        )
    return usable[0]


def _snapshot(name: str, revision: str | None, progress: Progress) -> Path:
    """Return the folder of a model in the hub's cache, after downloading it if it is not there."""
    import huggingface_hub as hub
    from huggingface_hub.errors import HfHubHTTPError, HFValidationError

    unknown = NotFoundError(f"No folder, and no open model on the Hugging Face hub, is called {name!r}.")
    try:
        if isinstance(cached := hub.try_to_load_from_cache(name, _TOKENIZER, revision=revision), str):
            try:
                weights_in(Path(cached).parent)
                return Path(cached).parent
            except InterfieldError:
                pass  # Another program fetched other files of it.
        files = [
            file.rfilename for file in hub.model_info(name, revision=revision, timeout=20).siblings or ()
        ]
        settings = [file for file in files if file.endswith(("config.json", "modules.json", "_map.json"))]
        # The tokenizer comes last, so that a folder which has it is complete.
        for file in (*settings, weights := _weights(name, files), _TOKENIZER):
            bar = _bar(progress if file == weights else silent)
            path = hub.hf_hub_download(name, file, revision=revision, tqdm_class=bar)
        return Path(path).parent
    except HFValidationError:
        raise unknown from None
    except InterfieldError:
        raise
    except Exception as error:  # Each release of the hub's client has other errors for a broken connection.
        if isinstance(error, HfHubHTTPError) and error.response.status_code in (401, 403, 404):
            raise unknown from None
        raise UnavailableError(f"The encoder {name} cannot be fetched from the Hugging Face hub.") from error


def _bar(progress: Progress) -> Any:
    """Return a tqdm class that sends a download's progress to ``progress``, and prints nothing."""
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[misc]
        monitor_interval = 0

        def __init__(self, *arguments: Any, **options: Any) -> None:
            super().__init__(*arguments, **options | {"file": io.StringIO(), "disable": False})

        def display(self, *_: Any, **__: Any) -> None:
            progress("Fetching the encoder", int(self.n), int(self.total or self.n + 1))

    return Bar


def _digest(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()[:40]
