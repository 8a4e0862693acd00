"""A sentence encoder, which turns a text into a vector (Reimers and Gurevych, EMNLP 2019).

The vector is the mean of a transformer's last layer over the text's first 128 tokens. It is kept in
eight bits a dimension, so products of vectors are whole numbers, and no order of summing changes them.
"""

import json
import math
import os
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from interfield.corpus.arrays import Floats
from interfield.errors import InterfieldError
from interfield.models.encoder.hub import EncoderId, folder_of, weights_in

Vectors = NDArray[np.int8]

TOKENS = 128
_TOKENS_AT_ONCE = 256
_CHARACTERS = 16 * TOKENS
_PROBES = [
    ("how bees find flowers", "Visual and olfactory cues in pollinator foraging"),
    ("why bridges fall down", "Fatigue and progressive collapse of steel truss structures"),
    ("what makes prices rise", "Monetary policy and the dynamics of inflation"),
    ("how children learn to read", "Phonological awareness in early literacy acquisition"),
    ("storing power from the sun", "Battery systems for photovoltaic installations"),
    ("finding planets round other stars", "Transit photometry for the detection of exoplanets"),
    ("why people stay away from elections", "Determinants of voter turnout in established democracies"),
    ("germs that medicines no longer kill", "The spread of antimicrobial resistance in hospitals"),
    ("how old a buried bone is", "Radiocarbon dating of collagen from archaeological sites"),
    ("when the ground will shake", "Probabilistic seismic hazard assessment"),
]
"""Plain questions, each with a title that answers it. They are model-written."""
_TRANSLATIONS = ["Wie finden Bienen ihre Blüten?", "为什么桥梁会倒塌", "Qu'est-ce qui fait monter les prix ?"]


class Encoder:
    def __init__(self, folder: Path) -> None:
        weights = weights_in(folder)
        try:
            self._encode = _on_onnx(folder, weights) if weights.suffix == ".onnx" else _on_torch(folder)
            self.dimensions = self.encode(["a"]).shape[1]
        except Exception as error:  # The libraries raise plain exceptions, and kinds of their own.
            raise InterfieldError(f"The encoder in {folder} cannot be run: {error}") from error

    def encode(self, texts: Sequence[str]) -> Vectors:
        """Return a row for each text."""
        return quantised(
            self._encode([text[:_CHARACTERS].encode(errors="replace").decode() for text in texts])
        )

    @cached_property
    def scale(self) -> list[float]:
        """The encoder's mean cosine of a question with an unrelated title, and with a title that answers it.

        Encoders differ widely in both, so ``Space.closeness`` rescales cosines to make the first 0 and the
        second 1.
        """
        cosines = self._cosines(*zip(*_PROBES, strict=True))
        unrelated = cosines[~np.eye(len(cosines), dtype=bool)].mean()
        return [round(float(cosine), 3) for cosine in (unrelated, cosines.diagonal().mean())]

    @cached_property
    def multilingual(self) -> bool:
        """Whether a question is nearer to its translations than to a title that answers it."""
        questions = [question for question, _ in _PROBES[: len(_TRANSLATIONS)]]
        unrelated, answering = self.scale
        return bool(self._cosines(questions, _TRANSLATIONS).diagonal().min() > answering > unrelated)

    def _cosines(self, texts: Sequence[str], others: Sequence[str]) -> Floats:
        return unit(self.encode(texts)) @ unit(self.encode(others)).T


@lru_cache(maxsize=2)
def load(encoder: EncoderId) -> Encoder:
    """Return an encoder, which each process loads once."""
    return Encoder(folder_of(encoder))


def encode(encoder: EncoderId, texts: Sequence[str]) -> Vectors:
    """Encode some texts, as a call that an executor can send elsewhere."""
    return load(encoder).encode(texts)


def quantised(vectors: Floats) -> Vectors:
    """Scale each row so that its largest value is 127, and round it."""
    largest = np.abs(vectors).max(axis=-1, keepdims=True, initial=1e-9)
    return np.round(vectors * (127 / largest)).astype(np.int8)


def unit(vectors: Vectors | Floats) -> Floats:
    """Scale each row to length 1."""
    floats = vectors.astype(np.float32)
    return floats / np.maximum(np.linalg.norm(floats, axis=-1, keepdims=True), 1e-9)


def _on_onnx(folder: Path, weights: Path) -> Callable[[list[str]], Floats]:
    import onnxruntime
    from tokenizers import Tokenizer

    onnxruntime.disable_telemetry_events()  # For a program that imported it before Interfield.
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = 1, 3
    session = onnxruntime.InferenceSession(os.fspath(weights), options, providers=["CPUExecutionProvider"])
    inputs = [wanted.name for wanted in session.get_inputs()]
    tokenizer = Tokenizer.from_file(os.fspath(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(TOKENS)
    pooling = folder / "1_Pooling" / "config.json"
    by_first_token = pooling.is_file() and json.loads(pooling.read_bytes()).get("pooling_mode_cls_token")

    def encode_all(texts: list[str]) -> Floats:
        """Encode texts of equal length together, so that none needs padding."""
        tokens = [tokenizer.encode(text).ids for text in texts]
        lengths, vectors = np.array([len(ids) for ids in tokens]), dict[int, Floats]()
        for length in np.unique(lengths):
            alike = np.flatnonzero(lengths == length)
            for batch in np.array_split(alike, math.ceil(len(alike) * length / _TOKENS_AT_ONCE)):
                ids = np.array([tokens[text] for text in batch], np.int64)
                given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}
                layer = session.run(None, {name: given[name] for name in inputs})[0]
                vectors.update(zip(batch, layer[:, 0] if by_first_token else layer.mean(axis=1), strict=True))
        return np.array([vectors[text] for text in range(len(texts))])

    return encode_all


def _on_torch(folder: Path) -> Callable[[list[str]], Floats]:
    from sentence_transformers import SentenceTransformer
    from transformers.utils import logging

    logging.disable_progress_bar()
    model = SentenceTransformer(os.fspath(folder), device="cpu", local_files_only=True)
    model.max_seq_length = TOKENS
    return lambda texts: model.encode(texts, show_progress_bar=False)
