"""A query with its names and words looked up: who asks, about what, and who may be named."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from interfield.answers.conflicts import Ties
from interfield.answers.filters import Remarks, allowed
from interfield.answers.recommend.request import Request
from interfield.corpus.arrays import Floats, Indices, Mask, incidence, largest, row
from interfield.errors import Cure, NotReadyError
from interfield.models.ranker.context import Context
from interfield.schema.answers import LISTED_IN_A_NOTICE
from interfield.schema.queries import Query
from interfield.search.engine import Search
from interfield.search.evidence import Proof
from interfield.search.showing import Showing
from interfield.search.unwanted import leave_out
from interfield.text.listing import listing

_WORDS_OF_PAPERS = 10


@dataclass(frozen=True)
class ResolvedQuery:
    asked: Query
    request: Request
    author: int | None
    papers: Indices
    """The asker's papers in the source domain, or all of them if there are none."""
    needs: list[Proof]
    """One for each need of the request's reading."""
    focus: Floats
    """For each author, how far their work on the needs is free of the unwanted subjects."""
    problem: Indices | None
    """The stems of what is asked for, or None if that is only the asker's own work."""
    subject: csr_array
    """What the query is about, as a unit vector: the problem, or else the asker's papers."""
    allowed: Mask
    """Who passes the filters, in whatever field."""
    eligible: Mask
    """Who passes them, is in the field and has a paper that bears on a need. The asker's co-authors may."""
    coauthors: Mask
    colleagues: Mask
    kept: Indices
    outside_filters: Mask
    remarks: Remarks

    @property
    def search(self) -> Search:
        return self.request.engine

    @cached_property
    def met(self) -> Indices:
        """How many of the needs each author meets."""
        return sum((need.met.astype(int) for need in self.needs), np.zeros(len(self.eligible), int))


def resolve(context: Context, search: Search, query: Query) -> ResolvedQuery:
    """Look up a query's asker, words and filters. Raise an ``InterfieldError`` if one cannot be found."""
    corpus, directory, remarks = context.corpus, context.directory, Remarks()
    author = directory.author(query.author) if query.author else None
    if author is not None and not (corpus.published[author] or query.text or query.keywords or query.needs):
        query = replace(query, keywords="; ".join(directory.profile(author).stated_interests))
        remarks.notices.append("No loaded paper is the asker's, so their stated interests are the question.")
    own = corpus.works.indices[:0] if author is None else row(corpus.works, author)
    coauthors = np.zeros(len(corpus.author_ids), bool)
    coauthors[corpus.teams[own].indices] = True
    papers = _source_papers(context, query, own, remarks)
    in_target = _in_target(context, query, author, remarks)

    request = Request(directory, search, query, remarks)
    reading = request.reading
    passing = allowed(
        directory, replace(query, countries=reading.countries, early_career=reading.early_career), remarks
    )
    colleagues = _colleagues(context, query, author, remarks)
    passing &= ~(colleagues & query.without_colleagues)
    if author is not None:
        passing[author] = False
    dismissed, kept = (list(dict.fromkeys(map(directory.author, one))) for one in (query.dismiss, query.keep))
    barred = {*dismissed, author, *corpus.stated.unnamed.tolist()}
    shortlist = np.array([person for person in kept if person not in barred], np.intp)

    searched = passing & in_target
    searched[shortlist] = True
    needs = request.needs_among(corpus.credits @ searched > 0)
    request.check(needs)
    needs, focus = leave_out(request.search, reading.without, needs)
    passing &= focus > 0
    eligible = passing & in_target
    if query.keywords:
        eligible &= corpus.writers(needs[-1].relevance > 0)
    if needs and (query.method == "best" or query.needs):
        eligible &= corpus.writers(np.any([need.relevance for need in needs], axis=0))
    if query.independent_of:
        passing &= ~_conflicted(context, query, eligible, needs, remarks)
    outside_filters = ~(passing & in_target)
    passing[[*dismissed, *kept]] = False

    asks_in_words = needs and (query.text or query.needs or author is None)
    problem, subject = _problem(context, needs) if asks_in_words else (None, _pooled(context, papers))
    proofs = [Proof(request.search, need) for need in needs]
    return ResolvedQuery(
        query,
        request,
        author,
        papers,
        proofs,
        focus,
        problem,
        subject,
        passing,
        eligible & passing,
        coauthors,
        colleagues,
        shortlist,
        outside_filters,
        remarks,
    )


def _problem(context: Context, needs: list[Showing]) -> tuple[Indices, csr_array]:
    """Return the stems of what is asked for, and their TF-IDF vector."""
    searches = [hits for need in needs for hits in need.searches]
    stems = np.concatenate([hits.stems for hits in searches])
    if len(stems) and all(hits.closeness is None for hits in searches):
        return stems, context.tfidf.vector(stems)
    # The asker's own words may mislead, so those of the matching papers stand for them.
    subject = context.tfidf.pooled(csr_array(np.sum([need.votes for need in needs], axis=0)[None]))
    return subject.indices[largest(subject.data, _WORDS_OF_PAPERS)], subject


def _pooled(context: Context, papers: Indices) -> csr_array:
    return context.tfidf.pooled(incidence([papers], len(context.corpus.paper_ids)))


def _conflicted(
    context: Context, query: Query, eligible: Mask, needs: list[Showing], remarks: Remarks
) -> Mask:
    """A notice names those who are left out, the closest to the question first."""
    corpus, ties = context.corpus, Ties(context.directory, query.conflict_years)
    parties = ties.parties(query.independent_of)
    conflicted = ties.conflicted(parties)
    votes = sum((need.votes for need in needs), np.full(len(corpus.paper_ids), 1e-9))
    if people := largest((corpus.portfolios @ votes) * (conflicted & eligible), len(eligible)).tolist():
        named = [
            f"{corpus.author_names[one]} ({ties.why(parties, one)[0].kind})"
            if at < LISTED_IN_A_NOTICE
            else ""
            for at, one in enumerate(people)
        ]
        remarks.notices.append(f"Left out for a conflict of interest: {listing(named, '; ')}.")
    remarks.notices += parties.notices + ties.blind_spots
    return conflicted


def _colleagues(context: Context, query: Query, author: int | None, remarks: Remarks) -> Mask:
    posts = context.corpus.posts.current
    places = (
        np.zeros(posts.shape[1])
        if author is None
        else np.bincount(row(posts, author), minlength=posts.shape[1])
    )
    if query.without_colleagues and not places.any():
        why = "Nobody asks" if author is None else "The asker's papers name no institution"
        remarks.notices.append(f"{why}, so no colleague could be left out.")
    return posts @ places > 0


def _source_papers(context: Context, query: Query, papers: Indices, remarks: Remarks) -> Indices:
    if not query.source:
        return papers
    there: Indices = papers[context.corpus.domains[papers] @ _one_domain(context, query.source) > 0]
    if len(papers) and not len(there):
        remarks.notices.append(f"The asker has no paper in {query.source}, so all their work counts.")
    return there if len(there) else papers


def _in_target(context: Context, query: Query, author: int | None, remarks: Remarks) -> Mask:
    corpus = context.corpus
    if query.target:
        targets = _one_domain(context, query.target)
    elif (
        query.keywords
        or (author is None and not query.source)
        or ((query.text or query.needs) and len(corpus.domain_names) < 2)
    ):
        return np.ones(len(corpus.author_ids), bool)
    elif query.source:
        targets = ~_one_domain(context, query.source)
    else:
        targets = corpus.homes[[author]].toarray().ravel() == 0
        remarks.left_out = [corpus.domain_names[domain] for domain in np.flatnonzero(~targets)]
    if len(corpus.domain_names) < 2 and not (query.text or query.keywords or query.needs):
        raise NotReadyError(
            "There is no other field to look in: the papers are all in one domain, or in none.",
            Cure.ASK_BY_KEYWORDS,
        )
    in_no_field = ~corpus.published & (not query.target)
    return corpus.members(targets, home=query.members == "home") | in_no_field


def _one_domain(context: Context, name: str) -> Mask:
    mask: Mask = np.arange(len(context.corpus.domain_names)) == context.directory.domain(name)
    return mask
