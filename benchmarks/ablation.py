"""What each part of ``best`` earns: MAP and R@100 on a corpus's last years, with one part left out at a time.

    python benchmarks/ablation.py FILE... --before YEAR

Nothing from YEAR on is read. The rankers learn from the years before the ones that they are tried on.
"""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from interfield.cli.terminal import print_table
from interfield.corpus.arrays import Floats
from interfield.corpus.corpus import Corpus
from interfield.evaluation import splits
from interfield.models.encoder.hub import DEFAULT
from interfield.models.encoder.space import Space
from interfield.models.parallel import Parallel
from interfield.models.ranker.context import Context
from interfield.models.ranker.examples import Holdout, TrainingExample, first_hidden_year
from interfield.models.ranker.rankers import Ranker
from interfield.models.ranker.training import fit, metrics
from interfield.models.topics.model import TopicSettings
from interfield.models.training import train_topics
from interfield.models.walk.random_walk import MatrixEngine, WalkDesign
from interfield.progress import silent
from interfield.workspace.operations.loading import bibliography_of
from interfield.workspace.store.meaning import Encoding

WITHOUT_TOPICS = "people, walking without topics"


def examples_of(corpus: Corpus, space: Space) -> tuple[Holdout, dict[str, list[TrainingExample]]]:
    holdout = Holdout(corpus, space, first_hidden_year(corpus))
    past, seeded = holdout.past, np.random.default_rng
    context = Context(
        past, train_topics(past, TopicSettings(iterations=100), seed=0), space=holdout.past_space
    )
    engine, askers = MatrixEngine(past, context.topics), holdout.askers(seeded(0))

    def without_topics(design: WalkDesign, restarts: Floats) -> Floats:
        return engine(replace(design, topics="none"), restarts)

    return holdout, {
        "people": list(holdout.people_examples(context, engine, askers, seeded(0))),
        WITHOUT_TOPICS: list(holdout.people_examples(context, without_topics, askers, seeded(0))),
        "text": list(holdout.text_examples(context, holdout.texts(seeded(0)), seeded(0))),
    }


def main(files: list[Path], before: Annotated[int, typer.Option()]) -> None:
    bibliography = splits.before(bibliography_of(files, silent), before)
    space = Encoding(DEFAULT, Parallel.of(None), silent).in_memory(
        corpus := Corpus.of(bibliography), bibliography
    )
    holdout, tried = examples_of(corpus, space)
    _, training_set = examples_of(holdout.past, holdout.past_space)

    def learned(kind: str, left_out: str | None = None) -> list[float]:
        names = [name for name in training_set[kind][0].features if name.split()[0] != left_out]
        ranker = Ranker(fit(training_set[kind], names, np.random.default_rng(0)))
        return percent([metrics(example, ranker.shares(example.features)) for example in tried[kind]])

    for kind in ("people", "text"):
        rows = [("everything", *learned(kind))]
        rows += [("no ranker", *percent([metrics(example, example.plain) for example in tried[kind]]))]
        parts = sorted({name.split()[0] for name in training_set[kind][0].features})
        rows += [(f"without {part}", *learned(kind, part)) for part in parts]
        if kind == "people":
            rows += [("without CTL at all", *learned(WITHOUT_TOPICS))]
        print_table(f"{kind}: {len(tried[kind]):,} queries", ["", "MAP", "R@100"], rows)


def percent(rows: list[tuple[float, float, float]]) -> list[float]:
    return (100 * np.mean(rows, axis=0)[:2]).tolist()


if __name__ == "__main__":
    typer.run(main)
