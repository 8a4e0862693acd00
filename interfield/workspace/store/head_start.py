"""Work for the first training, done while a first load merges and waits for Neo4j.

It stops when the load is done, and never makes it fail. The training does whatever is left.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from interfield.corpus.corpus import Corpus
from interfield.models.encoder import hub
from interfield.models.encoder.encoding import Block, Unread, encoded, texts_of
from interfield.models.parallel import Parallel
from interfield.models.topics.model import TopicSettings
from interfield.models.walk.random_walk import AT_ONCE, CTL, MatrixEngine
from interfield.parallel import meanwhile
from interfield.progress import Progress
from interfield.resolution.bibliography import merge
from interfield.schema.records import Paper
from interfield.workspace.processes import local_processes


@contextmanager
def encoding(papers: list[Paper]) -> Iterator[list[Block]]:
    """Fetch the default encoder and encode papers, on all cores but one. Yield the list that this fills."""
    # Not in the thread: each abstract that it read from disk would wait its turn behind the merge.
    unread, blocks = Unread.among(papers), list[Block]()

    def encode(progress: Progress) -> None:
        encoder = hub.find(hub.DEFAULT.name, None, progress)
        spare = Parallel(max((os.cpu_count() or 1) - 1, 1))
        for block in encoded(unread, encoder, texts_of(papers), spare, progress):
            blocks.append(block)

    with meanwhile(encode):
        yield blocks


@contextmanager
def compiling() -> Iterator[None]:
    """Have another process compile the kernels, which numba then keeps on disk."""
    with local_processes(1) as process:
        process.submit(_compile)
        yield


def _compile() -> None:
    from interfield.loaders.sample import sample_papers
    from interfield.models.training import train_topics

    corpus = Corpus.of(merge(sample_papers(100)))
    topics = train_topics(corpus, TopicSettings(None, iterations=1), seed=0)
    MatrixEngine(corpus, topics)(CTL, np.ones((len(corpus.author_ids) + len(topics.domains), AT_ONCE)))
