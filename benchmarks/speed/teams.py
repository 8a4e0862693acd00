"""Teams for five needs, beside single recommendations. Both answer from a warm workspace."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from benchmarks.speed.racing import Result, race, timed
from interfield import Workspace
from interfield.corpus.corpus import Corpus


def races(corpus: Corpus, workspace: Workspace, rounds: int) -> Iterator[Result]:
    """The needs are among the commonest pairs of words, and the askers have five papers or more."""
    pairs = Counter(p for n in range(len(corpus.titles)) for p in pairwise(corpus.wording.of(n).tolist()))
    phrases = [" ".join(corpus.spellings[stem] for stem in pair) for pair, _ in pairs.most_common(200)]
    askers, random = np.flatnonzero(np.diff(corpus.works.indptr) >= 5), np.random.default_rng(0)
    ours = timed(lambda: workspace.team(*random.choice(phrases, 5, replace=False).tolist()))
    ten = timed(
        lambda: [workspace.recommend(corpus.author_ids[asker]) for asker in random.choice(askers, 10)]
    )
    ours(), ten()
    yield race("Three teams for five needs", ours, "ten recommendations", ten, 1, 4 * rounds)
