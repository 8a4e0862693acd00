"""Encoding a corpus: only the texts that have no vector yet, in blocks that are kept as they finish."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple, Self

import numpy as np

from interfield.corpus.arrays import Indices, Mask
from interfield.corpus.corpus import Corpus, text_keys, text_of
from interfield.models.encoder.encoder import TOKENS, Vectors, encode
from interfield.models.encoder.hub import EncoderId
from interfield.models.parallel import Parallel
from interfield.parallel import in_order
from interfield.progress import Progress
from interfield.schema.records import Paper

Texts = Callable[[list[str]], list[str]]
"""Takes the ids of papers, and returns the ``text_of`` each."""

_MOST_TEXTS, _MOST_TOKENS = 500, 10_000
"""A block ends at either. They are fixed: the encoder's rounding depends on which texts share a batch."""
_CHARACTERS_A_TOKEN = 5

Block = tuple[Indices, Vectors]
"""The keys of some texts, and their vectors."""


class Unread(NamedTuple):
    """Some papers to encode, one for each distinct text."""

    ids: list[str]
    keys: Indices
    characters: list[int]
    """The length of each one's title and abstract."""

    @classmethod
    def in_corpus(cls, corpus: Corpus, known: Iterable[Block]) -> Self:
        """Choose the papers whose texts are in none of the ``known`` blocks."""
        keys = corpus.text_keys
        chosen = _to_encode(keys, known, corpus.retracted)
        characters = [len(corpus.titles[paper]) + len(corpus.abstracts[paper]) for paper in chosen]
        return cls([corpus.paper_ids[paper] for paper in chosen], keys[chosen], characters)

    @classmethod
    def among(cls, papers: Sequence[Paper], known: Iterable[Block] = ()) -> Self:
        """Choose as in the corpus of these papers, without making it."""
        keys = text_keys(papers)
        chosen = _to_encode(keys, known, np.array([bool(paper.retraction) for paper in papers], bool))
        characters = [len(papers[paper].title) + len(papers[paper].abstract) for paper in chosen]
        return cls([papers[paper].id for paper in chosen], keys[chosen], characters)

    def chunks(self) -> Iterator[slice]:
        """Cut the papers into blocks. Work that is resumed after any of them is cut at the same places."""
        tokens, start = np.minimum(np.array(self.characters) // _CHARACTERS_A_TOKEN, TOKENS), 0
        while start < len(tokens):
            end = start + int(np.sum(np.cumsum(tokens[start : start + _MOST_TEXTS]) <= _MOST_TOKENS))
            yield slice(start, end)
            start = end


def _to_encode(keys: Indices, known: Iterable[Block], retracted: Mask) -> list[int]:
    """Return the first paper with each text that no block has, leaving out the retracted."""
    read = np.isin(keys, np.concatenate([keys[:0], *(held for held, _ in known)]))
    places = np.flatnonzero(~(read | retracted))
    return np.sort(places[np.unique(keys[places], return_index=True)[1]]).tolist()


def encoded(
    unread: Unread, encoder: EncoderId, texts: Texts, parallel: Parallel, progress: Progress
) -> Iterator[Block]:
    """Yield the papers' vectors, a block at a time."""
    chunks, threads = list(unread.chunks()), ThreadPoolExecutor(parallel.threads)
    try:
        executor = parallel.executor or (threads if parallel.threads > 1 else None)
        results = in_order(partial(encode, encoder), (texts(unread.ids[chunk]) for chunk in chunks), executor)
        for chunk, vectors in zip(chunks, results, strict=True):
            yield unread.keys[chunk], vectors()
            progress("Reading the papers for their meaning", chunk.stop, len(unread.ids))
    finally:
        threads.shutdown(cancel_futures=True)


def texts_of(papers: Iterable[Paper]) -> Texts:
    by_id = {paper.id: paper for paper in papers}
    return lambda ids: [text_of(one.title, one.abstract, one.keywords) for one in map(by_id.__getitem__, ids)]


def vectors_of(wanted: Indices, blocks: Iterable[Block], dimensions: int) -> Vectors:
    """Return a row for each wanted key, with zeros for a text that no block has."""
    keys, key_of_row = np.unique(wanted, return_inverse=True)
    vectors = np.zeros((len(keys), dimensions), np.int8)
    for held, rows in blocks:
        places = np.searchsorted(keys, held) % len(keys)
        found = keys[places] == held
        vectors[places[found]] = rows[found]
    return vectors[key_of_row]
