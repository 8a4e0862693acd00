"""A query with its names and words looked up: who asks, about what, and who may be named."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.sparse import csr_array

from interfield.errors import Cure, NotReadyError
from interfield.models.arrays import Floats, Indices, Mask, incidence, row
from interfield.models.corpus.expertise import expertise, phrases, showing
from interfield.models.corpus.introductions import listing
from interfield.models.ranking.context import Context
from interfield.models.ranking.filters import Remarks, allowed
from interfield.schema.answers import Answer, NoKnownWordError
from interfield.schema.queries import Query


@dataclass(frozen=True)
class ResolvedQuery:
    asked: Query
    author: int | None
    papers: Indices
    """The asker's papers in the source domain, or all of them if there are none."""
    problem: Indices | None
    """The stems of the text, or else of the keywords if nobody asks."""
    shown: Floats | None
    """Each paper's match with the keywords."""
    subject: csr_array
    """What the query is about, as a unit vector: the problem, or else the asker's papers."""
    eligible: Mask
    """Who meets the need and the filters. The asker does not, and their co-authors may."""
    coauthors: Mask
    remarks: Remarks


def resolve(context: Context, query: Query) -> ResolvedQuery:
    """Look up a query's asker, words and filters. Raise an ``InterfieldError`` if one cannot be found."""
    corpus, tfidf, remarks = context.corpus, context.tfidf, Remarks()
    author = context.directory.author(query.author) if query.author else None
    own = corpus.works.indices[:0] if author is None else row(corpus.works, author)
    coauthors = np.zeros(len(corpus.author_ids), bool)
    coauthors[corpus.teams[own].indices] = True
    papers = _source_papers(context, query, own, remarks)

    eligible = _in_target(context, query, author)
    eligible &= allowed(context.directory, query, remarks)
    problem = _words(context, query, "text", remarks) if query.text else None
    shown = None
    if query.keywords:
        need = _words(context, query, "keywords", remarks)
        problem = need if problem is None and author is None else problem
        shown = _shown(context, query.keywords, remarks)
        eligible &= expertise(corpus, shown) > 0
    if author is not None:
        eligible[author] = False
    if remarks.unknown_words:
        remarks.notices.append(
            f"No paper holds these words, so they are left out: {listing(remarks.unknown_words)}."
        )

    subject = (
        tfidf.pooled(incidence([papers], len(corpus.paper_ids))) if problem is None else tfidf.vector(problem)
    )
    return ResolvedQuery(query, author, papers, problem, shown, subject, eligible, coauthors, remarks)


def _source_papers(context: Context, query: Query, papers: Indices, remarks: Remarks) -> Indices:
    if not query.source:
        return papers
    there: Indices = papers[context.corpus.domains[papers] @ _one_domain(context, query.source) > 0]
    if len(papers) and not len(there):
        remarks.notices.append(f"The asker has no paper in {query.source}, so all their work counts.")
    return there if len(there) else papers


def _words(context: Context, query: Query, part: Literal["text", "keywords"], remarks: Remarks) -> Indices:
    stems, unknown = context.tfidf.read(getattr(query, part))
    if not len(stems):
        cause = f"No paper holds any word of the {part}: {listing(unknown)}." if unknown else ""
        cause = cause or f"There is no word in the {part} that says what it is about."
        notice = f"{cause} Use the terms that the loaded papers use, or load papers on this subject."
        asker = context.directory.profile(context.directory.author(query.author)) if query.author else None
        raise NoKnownWordError(Answer(asker, query.method, [], [], [], unknown, remarks.unmatched, [notice]))
    remarks.unknown_words = list(dict.fromkeys(remarks.unknown_words + unknown))
    return stems


def _shown(context: Context, keywords: str, remarks: Remarks) -> Floats:
    total, missed = np.zeros(len(context.corpus.paper_ids)), []
    for phrase in dict.fromkeys(phrases(keywords)):
        stems, _ = context.tfidf.read(phrase)
        if len(stems) and (shown := showing(context.corpus, context.tfidf, stems)).any():
            total += shown / shown.max()
        else:
            missed.append(repr(phrase))
    if missed:
        remarks.notices.append(
            f"No paper shows {listing(missed)}. Try fewer words, or part them with commas."
        )
    return total


def _in_target(context: Context, query: Query, author: int | None) -> Mask:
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
    if len(corpus.domain_names) < 2 and not (query.text or query.keywords):
        raise NotReadyError(
            "There is no other field to look in: the papers are all in one domain, or in none.",
            Cure.ASK_BY_KEYWORDS,
        )
    return corpus.members(targets, home=query.members == "home")


def _one_domain(context: Context, name: str) -> Mask:
    mask: Mask = np.arange(len(context.corpus.domain_names)) == context.directory.domain(name)
    return mask
