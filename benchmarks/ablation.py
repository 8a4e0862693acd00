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
from interfield.models.arrays import Floats
from interfield.models.corpus.corpus import Corpus
from interfield.models.ranking.context import Basis
from interfield.models.ranking.examples import Hindsight, Lesson, first_hidden_year
from interfield.models.ranking.rankers import Ranker
from interfield.models.ranking.training import fit, marks
from interfield.models.topics.model import TopicSettings
from interfield.models.training import learn_topics
from interfield.models.walk.random_walk import MatrixEngine, WalkDesign
from interfield.progress import silent
from interfield.workspace.jobs.loading import corpus_of

WITHOUT_TOPICS = "people, walking without topics"


def lessons_of(corpus: Corpus) -> tuple[Corpus, dict[str, list[Lesson]]]:
    hindsight = Hindsight(corpus, first_hidden_year(corpus))
    past, seeded = hindsight.past, np.random.default_rng
    basis = Basis(past, learn_topics(past, TopicSettings(iterations=100), seed=0))
    engine, askers = MatrixEngine(past, basis.topics), hindsight.askers(seeded(0))

    def without_topics(design: WalkDesign, restarts: Floats) -> Floats:
        return engine(replace(design, topics="none"), restarts)

    return past, {
        "people": list(hindsight.people_lessons(basis, engine, askers, seeded(0))),
        WITHOUT_TOPICS: list(hindsight.people_lessons(basis, without_topics, askers, seeded(0))),
        "text": list(hindsight.text_lessons(basis, hindsight.texts(seeded(0)), seeded(0))),
    }


def main(files: list[Path], before: Annotated[int, typer.Option()]) -> None:
    past, tried = lessons_of(corpus_of(files, silent).before(before)[0])
    _, taught = lessons_of(past)

    def learned(kind: str, left_out: str | None = None) -> list[float]:
        names = [name for name in taught[kind][0].features if name.split()[0] != left_out]
        ranker = Ranker(fit(taught[kind], names, np.random.default_rng(0)))
        return percent([marks(lesson, ranker.shares(lesson.features)) for lesson in tried[kind]])

    for kind in ("people", "text"):
        rows = [("everything", *learned(kind))]
        rows += [("no ranker", *percent([marks(lesson, lesson.plain) for lesson in tried[kind]]))]
        parts = sorted({name.split()[0] for name in taught[kind][0].features})
        rows += [(f"without {part}", *learned(kind, part)) for part in parts]
        if kind == "people":
            rows += [("without CTL at all", *learned(WITHOUT_TOPICS))]
        print_table(f"{kind}: {len(tried[kind]):,} queries", ["", "MAP", "R@100"], rows)


def percent(rows: list[tuple[float, float, float]]) -> list[float]:
    return (100 * np.mean(rows, axis=0)[:2]).tolist()


if __name__ == "__main__":
    typer.run(main)
