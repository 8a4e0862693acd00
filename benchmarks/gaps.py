"""Do the gaps that are named before a year gain more first-time collaborations than other pairs of topics?

    python benchmarks/gaps.py FILE... --split YEAR --end YEAR

A collaboration is two people, one on each topic, who write together for the first time from the split on.
Each gap is set beside the ten other pairs that are most like it: in size alone, and in nearness too.
"""

from itertools import islice
from pathlib import Path

import numpy as np
import typer
from sklearn.neighbors import NearestNeighbors

from interfield.cli.terminal import print_table
from interfield.corpus.corpus import Corpus
from interfield.fields.bridges.gaps import MOST_GAPS, TopicPairs
from interfield.fields.discovery.points import by_text
from interfield.models.encoder.space import Space
from interfield.models.topics.model import TopicSettings
from interfield.models.training import train_topics
from interfield.progress import silent
from interfield.schema.operations import TrainingOptions
from interfield.workspace.operations.loading import bibliography_of
from interfield.workspace.operations.training import TrainingRun

PEERS = 10


def backtest(corpus: Corpus, space: Space, split: int, end: int) -> list[list[object]]:
    past, authors = corpus.before(split)
    texts = by_text(past, space.take(corpus.papers_before(split)))
    pairs = TopicPairs(past, train_topics(past, TopicSettings(), seed=0), texts)
    named = [place for place, _ in islice(pairs.gaps(), MOST_GAPS)]
    if not named:
        return []
    later = corpus.ties(1.0 * ((corpus.years >= split) & (corpus.years <= end)))[authors][:, authors].sign()
    new = later - later.multiply(past.coauthors.sign())
    gained = (pairs.writers.T @ new @ pairs.writers).toarray()[pairs.pairs]
    sizes, others = np.log(np.sort(pairs.sizes, axis=0)).T, np.setdiff1d(np.arange(len(gained)), named)
    draws, rows = np.random.default_rng(0).integers(len(named), size=(2000, len(named))), []
    for name, traits in [
        ("Size", sizes),
        ("Size and nearness", np.column_stack([sizes, 5 * pairs.nearness])),
    ]:
        _, peers = NearestNeighbors(n_neighbors=PEERS).fit(traits[others]).kneighbors(traits[named])
        ours, theirs = gained[named], gained[others[peers]].mean(axis=1)
        low, high = np.quantile(ours[draws].sum(axis=1) / theirs[draws].sum(axis=1), [0.025, 0.975])
        rows.append([name, len(named), f"{ours.sum() / theirs.sum():.2f}", f"{low:.2f} to {high:.2f}"])
    return rows


def main(files: list[Path], split: int = typer.Option(), end: int = typer.Option()) -> None:
    corpus = Corpus.of(bibliography := bibliography_of(files, silent))
    space = TrainingRun(TrainingOptions()).encoding(silent).in_memory(corpus, bibliography)
    print_table("", ["Peers alike in", "Gaps", "Ratio", "95% interval"], backtest(corpus, space, split, end))


if __name__ == "__main__":
    typer.run(main)
