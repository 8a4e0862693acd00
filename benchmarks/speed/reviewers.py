"""Assigning proposals to a panel, beside a batch of recommendations. Both answer from a warm workspace."""

from collections.abc import Iterator

import numpy as np

from benchmarks.speed.racing import Result, race, timed
from interfield import Query, Submission, Workspace
from interfield.corpus.corpus import Corpus


def races(corpus: Corpus, workspace: Workspace, rounds: int) -> Iterator[Result]:
    """The proposals are papers, with their authors as applicants. The panel is the most published."""
    random, papers = np.random.default_rng(0), workspace.papers()
    panel = [corpus.author_ids[one] for one in np.argsort(-np.diff(corpus.works.indptr))[:2_000]]
    proposals = [
        Submission(paper.id, f"{paper.title}. {paper.abstract}", [one.id for one in paper.authors])
        for paper in (papers[at] for at in random.choice(len(papers), 500, replace=False))
    ]
    ours = timed(lambda: workspace.reviewers(*proposals, assign=3, among=panel))
    asked = {
        "an asker": [Query(author=id, reasons=False) for id in panel[:1_000]],
        "an asker, with reasons": [Query(author=id) for id in panel[:1_000]],
        "a text": [Query(text=one.text, reasons=False) for one in proposals * 2],
    }
    workspace.reviewers(proposals[0]), workspace.recommend(panel[0], text=proposals[0].text)
    for kind, queries in asked.items():
        batch = timed(lambda queries=queries: list(workspace.recommend_all(queries)))
        yield race(
            "500 proposals among 2,000 people", ours, f"1,000 recommendations for {kind}", batch, 1, rounds
        )
