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
    queries = [Query(author=id, reasons=False) for id in panel[:1_000]]
    batch = timed(lambda: list(workspace.recommend_all(queries)))
    workspace.reviewers(proposals[0]), workspace.recommend(panel[0])
    work, peer = "500 proposals among 2,000 people", "1,000 recommendations for an asker"
    yield race(work, ours, peer, batch, 1, min(rounds, 2))
