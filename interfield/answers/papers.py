"""Papers by meaning, each with its best sentence."""

from collections.abc import Sequence

import numpy as np

from interfield.answers.filters import Remarks
from interfield.answers.recommend.glossary import terms_for
from interfield.answers.recommend.request import Request
from interfield.corpus.arrays import Mask, largest, rounded
from interfield.corpus.directory import Directory
from interfield.schema.answers import WEAK
from interfield.schema.papers import FoundPaper, FoundPapers, PaperQuery
from interfield.search.engine import Search
from interfield.search.evidence import Proof
from interfield.search.unwanted import leave_out


def find_papers(
    directory: Directory, search: Search, query: PaperQuery, notices: Sequence[str]
) -> FoundPapers:
    """Those that show more of the needs come first. Raise ``NoKnownWordError`` as a recommendation does."""
    corpus, remarks = directory.corpus, Remarks()
    request = Request(directory, search, query.as_query(), remarks)
    needs = request.needs_among(_listable(directory, query))
    request.check(needs)
    needs, _ = leave_out(request.search, request.reading.without, needs)
    proofs = [Proof(request.search, need) for need in needs]
    shown, relevance = (
        np.array([need.papers > 0 for need in needs]),
        np.array([need.relevance for need in needs]),
    )
    scores = shown.sum(axis=0) + (relevance + [need.votes for need in needs]).mean(axis=0) / 2
    papers = [
        FoundPaper(
            id=corpus.paper_ids[paper],
            title=corpus.titles[paper],
            year=int(corpus.years[paper]) or None,
            venue=corpus.venue_names[corpus.venues[paper]] if corpus.venues[paper] >= 0 else "",
            relevance=round(float(relevance[:, paper].mean()), 3),
            shows=[need.need for need, shows in zip(needs, shown[:, paper], strict=True) if shows],
            quote=proofs[np.argmax(relevance[:, paper])].quote(paper),
        )
        for paper in largest(rounded(scores), query.top).tolist()
    ]
    is_strong = bool(papers) and len(papers[0].shows) == len(needs)
    weak = "Weak match: no one paper shows every need." if shown.any() else WEAK
    return FoundPapers(
        papers,
        "strong" if is_strong else "weak",
        request.reading,
        terms_for(search, [hits for need in needs for hits in need.searches]),
        [*[weak] * (not is_strong), *notices, *remarks.notices],
    )


def _listable(directory: Directory, query: PaperQuery) -> Mask:
    corpus = directory.corpus
    papers = (corpus.years >= (query.since or 0)) & ~corpus.is_stated
    if query.target:
        papers &= corpus.domains[:, [directory.domain(query.target)]].sum(axis=1) > 0
    return papers
