"""A query with its names and words looked up: who asks, about what, and who may be named."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from interfield.answers.conflicts import Ties
from interfield.answers.filters import Remarks, allowed
from interfield.answers.recommend.reading import WordSearch
from interfield.corpus.arrays import Floats, Indices, Mask, incidence, largest, row
from interfield.errors import Cure, NotReadyError
from interfield.models.ranker.context import Context
from interfield.schema.answers import LISTED_IN_A_NOTICE
from interfield.schema.queries import Query
from interfield.search.engine import Search
from interfield.search.hits import Hits
from interfield.text.listing import listing

_WORDS_OF_PAPERS = 10


@dataclass(frozen=True)
class ResolvedQuery:
    asked: Query
    search: Search
    author: int | None
    papers: Indices
    """The asker's papers in the source domain, or all of them if there are none."""
    problem: Indices | None
    """The stems of the text, or else of the keywords if nobody asks."""
    parts: list[Hits]
    """The text's hits, and after them those of the parts that lead elsewhere."""
    keywords: list[Hits]
    """Those of the keywords' phrases."""
    subject: csr_array
    """What the query is about, as a unit vector: the problem, or else the asker's papers."""
    eligible: Mask
    """Who meets the need and the filters. The asker does not, and their co-authors may."""
    coauthors: Mask
    colleagues: Mask
    kept: Indices
    remarks: Remarks

    @cached_property
    def shown(self) -> Floats | None:
        """Each paper's votes for the keywords."""
        return np.sum([hits.votes for hits in self.keywords], axis=0) if self.keywords else None

    @property
    def strong(self) -> bool:
        """Whether some papers fit the text well, and some the keywords."""
        return all(any(one.is_strong for one in asked) for asked in (self.parts, self.keywords) if asked)


def resolve(context: Context, search: Search, query: Query) -> ResolvedQuery:
    """Look up a query's asker, words and filters. Raise an ``InterfieldError`` if one cannot be found."""
    corpus, tfidf, remarks = context.corpus, context.tfidf, Remarks()
    author = context.directory.author(query.author) if query.author else None
    own = corpus.works.indices[:0] if author is None else row(corpus.works, author)
    coauthors = np.zeros(len(corpus.author_ids), bool)
    coauthors[corpus.teams[own].indices] = True
    papers = _source_papers(context, query, own, remarks)

    eligible = _in_target(context, query, author, remarks)
    eligible &= allowed(context.directory, query, remarks)
    colleagues = _colleagues(context, query, author, remarks)
    eligible &= ~(colleagues & query.without_colleagues)
    if author is not None:
        eligible[author] = False
    dismissed, kept = (
        dict.fromkeys(map(context.directory.author, one)) for one in (query.dismiss, query.keep)
    )
    shortlist = np.array([person for person in kept if person not in dismissed and person != author], np.intp)
    parts, keywords = WordSearch(context.directory, search, query, eligible, remarks).run()
    if keywords:
        eligible &= corpus.writers(np.any([hits.votes for hits in keywords], axis=0))
    if parts and query.method == "best":
        eligible &= corpus.writers(np.any([hits.relevance for hits in parts], axis=0))

    eligible[[*dismissed, *kept]] = False
    if query.independent_of:
        eligible &= ~_conflicted(context, query, eligible, [*parts, *keywords], remarks)

    problem: Indices | None = None
    if searches := parts or (keywords if author is None else []):
        problem = parts[0].stems if parts else np.concatenate([hits.stems for hits in keywords])
        subject = tfidf.vector(problem)
        if not len(problem) or any(hits.closeness is not None for hits in searches):
            # The asker's own words may mislead, so those of the matching papers stand for them.
            subject = tfidf.pooled(csr_array(np.sum([hits.votes for hits in searches], axis=0)[None]))
            problem = subject.indices[largest(subject.data, _WORDS_OF_PAPERS)]
    else:
        subject = tfidf.pooled(incidence([papers], len(corpus.paper_ids)))
    return ResolvedQuery(
        query,
        search,
        author,
        papers,
        problem,
        parts,
        keywords,
        subject,
        eligible,
        coauthors,
        colleagues,
        shortlist,
        remarks,
    )


def _conflicted(
    context: Context, query: Query, eligible: Mask, searches: list[Hits], remarks: Remarks
) -> Mask:
    """A notice names those who are left out, the closest to the question first."""
    corpus, ties = context.corpus, Ties(context.directory, query.conflict_years)
    parties = ties.parties(query.independent_of)
    conflicted = ties.conflicted(parties)
    votes = sum((hits.votes for hits in searches), np.full(len(corpus.paper_ids), 1e-9))
    if people := largest((corpus.works @ votes) * (conflicted & eligible), len(eligible)).tolist():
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
        or (query.text and len(corpus.domain_names) < 2)
    ):
        return np.ones(len(corpus.author_ids), bool)
    elif query.source:
        targets = ~_one_domain(context, query.source)
    else:
        targets = corpus.homes[[author]].toarray().ravel() == 0
        remarks.left_out = [corpus.domain_names[domain] for domain in np.flatnonzero(~targets)]
    if len(corpus.domain_names) < 2 and not (query.text or query.keywords):
        raise NotReadyError(
            "There is no other field to look in: the papers are all in one domain, or in none.",
            Cure.ASK_BY_KEYWORDS,
        )
    return corpus.members(targets, home=query.members == "home")


def _one_domain(context: Context, name: str) -> Mask:
    mask: Mask = np.arange(len(context.corpus.domain_names)) == context.directory.domain(name)
    return mask
