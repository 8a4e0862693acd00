"""Choosing an encoder, and getting the papers' vectors from it or from the graph."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from interfield.corpus.arrays import Indices
from interfield.corpus.corpus import Corpus, text_keys, text_of
from interfield.errors import Cure, Notice, UnavailableError
from interfield.graph import vector_store
from interfield.graph.writer import Writer
from interfield.models.encoder import hub
from interfield.models.encoder.encoder import load
from interfield.models.encoder.encoding import Block, Texts, Unread, encoded, texts_of, vectors_of
from interfield.models.encoder.language import main_language
from interfield.models.encoder.space import Space
from interfield.models.parallel import Parallel
from interfield.progress import Progress
from interfield.schema.records import Bibliography, Paper

log = logging.getLogger("interfield")

NONE = "none"


@dataclass(frozen=True)
class Encoding:
    """One command's use of an encoder. With no ``encoder``, every space is empty."""

    encoder: hub.EncoderId | None
    parallel: Parallel
    progress: Progress

    def in_memory(self, corpus: Corpus, bibliography: Bibliography, writer: Writer | None = None) -> Space:
        """Encode the papers. With a ``writer``, reuse the graph's vectors and store the new ones."""
        return self._of_corpus(corpus, texts_of(bibliography.papers), writer)

    def in_graph(self, corpus: Corpus, writer: Writer) -> Space:
        """Encode only the texts that the graph has no vector for, and store each block as it is done."""

        def texts(ids: list[str]) -> list[str]:
            return [text_of(*parts) for parts in vector_store.read_texts(writer.database, ids)]

        return self._of_corpus(corpus, texts, writer)

    def of_works(self, works: Sequence[Paper], writer: Writer) -> Space:
        """Encode any works, as ``in_graph`` does. A training then finds the vectors of the loaded ones."""
        return self._space(text_keys(works), partial(Unread.among, works), texts_of(works), writer)

    def _of_corpus(self, corpus: Corpus, texts: Texts, writer: Writer | None) -> Space:
        if self.encoder and (language := main_language(corpus)) and not load(self.encoder).multilingual:
            cause = f"Most titles are in {language}, and the encoder reads only English."
            log.warning(Notice(cause, Cure.TRAIN_MULTILINGUAL))
        return self._space(corpus.text_keys, partial(Unread.in_corpus, corpus), texts, writer)

    def _space(
        self, keys: Indices, unread: Callable[[list[Block]], Unread], texts: Texts, writer: Writer | None
    ) -> Space:
        """Return a row for each key. ``unread`` chooses what to encode, given the blocks that are stored."""
        if self.encoder is None:
            return Space()
        encoder = load(self.encoder)
        blocks = list(vector_store.read_vectors(writer.database, self.encoder.revision)) if writer else []
        for block in encoded(unread(blocks), self.encoder, texts, self.parallel, self.progress):
            blocks.append(block)
            if writer:
                vector_store.add_vectors(writer, self.encoder.revision, *block)
        return Space(self.encoder, encoder.scale, vectors_of(keys, blocks, encoder.dimensions))


def chosen_encoder(
    name: str | None, progress: Progress, last: hub.EncoderId = hub.DEFAULT
) -> hub.EncoderId | None:
    """Fetch the encoder of this name, or else the ``last``. Return None for none, or if offline."""
    if name == NONE:
        return None
    try:
        return (
            hub.find(last.name, last.revision, progress) if name is None else hub.find(name, None, progress)
        )
    except UnavailableError as error:
        log.warning(Notice(f"{error} So this model matches by words alone.", Cure.TRAIN_ONLINE))
        return None
