"""Encoding a corpus: only the texts that have no vector yet, in blocks that are kept as they finish."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

from interfield.corpus.arrays import Indices
from interfield.corpus.corpus import Corpus, text_of
from interfield.models.encoder.encoder import TOKENS, Vectors, encode
from interfield.models.encoder.hub import EncoderId
from interfield.models.parallel import Parallel
from interfield.parallel import in_order
from interfield.progress import Progress
from interfield.schema.records import Paper

Texts = Callable[[list[str]], list[str]]
"""Takes the ids of papers, and returns the ``text_of`` each."""

_MOST_TEXTS, _MOST_WORDS = 500, 10_000
"""A block ends at either. They are fixed: the encoder's rounding depends on which texts share a batch."""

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
    chunks = list(_chunks(corpus, missing))
    batches = (texts([corpus.paper_ids[paper] for paper in chunk]) for chunk in chunks)
    threads, done = ThreadPoolExecutor(parallel.threads), 0
    try:
        executor = parallel.executor or (threads if parallel.threads > 1 else None)
        results = in_order(partial(encode, encoder), batches, executor)
        for chunk, vectors in zip(chunks, results, strict=True):
            yield corpus.text_keys[chunk], vectors()
            done += len(chunk)
            progress("Reading the papers for their meaning", done, len(missing))
    finally:
        threads.shutdown(cancel_futures=True)


def _chunks(corpus: Corpus, papers: Indices) -> Iterator[Indices]:
    """Cut the papers into blocks. Work that is resumed after any of them is cut at the same places."""
    words = np.minimum(np.diff(corpus.concordance.text.starts), TOKENS)
    while len(papers):
        size = np.count_nonzero(np.cumsum(words[papers[:_MOST_TEXTS]]) <= _MOST_WORDS)
        yield papers[:size]
        papers = papers[size:]


def texts_of(papers: Iterable[Paper]) -> Texts:
    by_id = {paper.id: paper for paper in papers}
    return lambda ids: [text_of(one.title, one.abstract, one.keywords) for one in map(by_id.__getitem__, ids)]


def vectors_of(corpus: Corpus, blocks: Iterable[Block], dimensions: int) -> Vectors:
    """Return a row for each paper, with zeros for a text that no block has."""
    keys, text_of_paper = np.unique(corpus.text_keys, return_inverse=True)
    vectors = np.zeros((len(keys), dimensions), np.int8)
    for held, rows in blocks:
        places = np.searchsorted(keys, held) % len(keys)
        found = keys[places] == held
        vectors[places[found]] = rows[found]
    return vectors[text_of_paper]
