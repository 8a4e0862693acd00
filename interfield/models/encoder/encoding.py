"""Encoding a corpus: only the texts that have no vector yet, in blocks that are kept as they finish."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

from interfield.corpus.arrays import Indices
from interfield.corpus.corpus import Corpus
from interfield.models.encoder.encoder import Vectors, encode
from interfield.models.encoder.hub import EncoderId
from interfield.models.parallel import Parallel
from interfield.parallel import in_order
from interfield.progress import Progress

Texts = Callable[[list[str]], list[str]]
"""Takes the ids of papers, and returns the ``text_of`` each."""

_BLOCK = 500
"""Texts in a block. It is fixed, since an 8-bit encoder's rounding depends on which texts share a batch."""


Block = tuple[Indices, Vectors]
"""The keys of some texts, and their vectors."""


def encode_missing(
    corpus: Corpus,
    encoder: EncoderId,
    known: list[Block],
    texts: Texts,
    parallel: Parallel,
    progress: Progress,
) -> Iterator[Block]:
    """Yield blocks for the corpus's texts that are in none of the ``known`` ones."""
    keys, papers = np.unique(corpus.text_keys, return_index=True)
    missing = np.sort(papers[~np.isin(keys, np.concatenate([keys[:0], *(held for held, _ in known)]))])
    missing = missing[~corpus.retracted[missing]]
    chunks = [missing[first : first + _BLOCK] for first in range(0, len(missing), _BLOCK)]
    batches = (texts([corpus.paper_ids[paper] for paper in chunk]) for chunk in chunks)
    threads, done = ThreadPoolExecutor(parallel.threads), 0
    try:
        results = in_order(partial(encode, encoder), batches, parallel.executor or threads)
        for chunk, vectors in zip(chunks, results, strict=True):
            yield corpus.text_keys[chunk], vectors()
            done += len(chunk)
            progress("Reading the papers for their meaning", done, len(missing))
    finally:
        threads.shutdown(cancel_futures=True)


def vectors_of(corpus: Corpus, blocks: Iterable[Block], dimensions: int) -> Vectors:
    """Return a row for each paper, with zeros for a text that no block has."""
    keys, text_of_paper = np.unique(corpus.text_keys, return_inverse=True)
    vectors = np.zeros((len(keys), dimensions), np.int8)
    for held, rows in blocks:
        places = np.searchsorted(keys, held) % len(keys)
        found = keys[places] == held
        vectors[places[found]] = rows[found]
    return vectors[text_of_paper]
