"""Updating a corpus with a few changed papers and authors, without building it anew.

The result equals the corpus of the whole changed bibliography.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from interfield.corpus.arrays import Indices, incidence, numbered, occurrences, ones, place_of, places_of
from interfield.corpus.concordance import Concordance
from interfield.corpus.corpus import Corpus, as_evidence
from interfield.corpus.posts import Posts
from interfield.corpus.versions import repeats
from interfield.corpus.word_counts import Tokenised, Wording, count_words
from interfield.schema.records import Bibliography, Excerpt


class _Splice:
    """Merges a sorted list of old ids with a list of new ones, leaving out the old ones that are
    ``replaced``.

    Its methods merge the values that belong to the two lists in the same way.
    """

    def __init__(self, old: Sequence[str], replaced: Iterable[str], new: Sequence[str]) -> None:
        both, kept = [*old, *new], np.ones(len(old) + len(new), bool)
        kept[places_of(replaced, old)] = False
        self._order = sorted(np.flatnonzero(kept).tolist(), key=both.__getitem__)
        self.order = np.array(self._order, np.intp)
        """For each place in the result, its source among the old ids followed by the new."""
        self.ids = [both[source] for source in self._order]
        places = np.full(len(both), -1, np.int32)
        places[self.order] = np.arange(len(self.ids))
        self.of_old, self.of_new = places[: len(old)], places[len(old) :]
        """Each id's place in the result, or -1 if it is gone."""
        for id, place in zip(new, self.of_new, strict=True):
            if (before := place_of(id, old)) is not None:
                self.of_old[before] = place

    def texts(self, old: Sequence[str], new: Sequence[str]) -> list[str]:
        return list(map([*old, *new].__getitem__, self._order))

    def values(self, old: NDArray[Any], new: NDArray[Any]) -> NDArray[Any]:
        return np.concatenate([old, new])[self.order]

    def rows(self, old: csr_array, new: csr_array) -> csr_array:
        return vstack([old, new], format="csr")[self.order]

    def tokens(self, old: Tokenised, new: Tokenised) -> Tokenised:
        """Merge two sets of tokenised texts. Words that no remaining text uses leave the vocabulary."""
        words, places = numbered([*old.words, *new.words])
        tokens = np.concatenate([places[old.text.stems], places[len(old.words) :][new.text.stems]])
        starts = np.concatenate([old.text.starts, old.text.starts[-1] + new.text.starts[1:]])
        text = Wording(tokens, starts).take(self.order)
        used = occurrences(text.stems, len(words)) > 0
        renumbered = np.cumsum(used, dtype=np.int32) - 1
        kept = [words[word] for word in np.flatnonzero(used).tolist()]
        return Tokenised(kept, Wording(renumbered[text.stems], text.starts))


def spliced(old: Corpus, excerpt: Excerpt) -> Corpus:
    """Return the corpus after a change. It works only for a corpus with no institutions and no roster."""
    merged = excerpt.bibliography
    changed = [paper for paper in merged.papers if paper.id in excerpt.papers]
    new = Corpus.of(Bibliography(changed, [one for one in merged.authors if one.id in excerpt.authors]))
    papers = _Splice(old.paper_ids, excerpt.papers, new.paper_ids)
    authors = _Splice(old.author_ids, excerpt.authors, new.author_ids)
    sides, size = ((old, authors.of_old), (new, authors.of_new)), len(papers.ids)

    def listed(field: str, owners: str) -> list[tuple[str, int]]:
        """Pair the texts of a field with their authors."""
        return [
            (text, int(places[author]))
            for side, places in sides
            for text, author in zip(getattr(side, field), getattr(side, owners).tolist(), strict=True)
            if side is new or old.author_ids[author] not in excerpt.authors
        ]

    aliases = sorted(listed("alias_ids", "alias_authors"))
    other_names = sorted(listed("other_names", "other_name_authors"), key=lambda pair: pair[1])
    is_group = (np.isin(np.arange(len(side.author_ids)), side.groups) for side, _ in sides)
    venues = papers.tokens(*(_venues(side) for side, _ in sides))
    domains = papers.tokens(*(_domains(side) for side, _ in sides))
    text = count_words(content := papers.tokens(old.content, new.content))
    concordances = old.concordance, new.concordance
    cited = incidence((places_of(as_evidence(paper).references, papers.ids) for paper in changed), size)
    retracted = papers.values(old.retracted, new.retracted)
    citations = papers.rows(_moved(old.citations, papers.of_old, size), cited)
    citations.data[retracted[citations.indices]] = 0
    citations.eliminate_zeros()

    # Whether a paper repeats another depends on all the papers of its first author.
    led = [paper for paper in merged.papers if paper.authors and paper.authors[0].id in excerpt.authors]
    repeated = papers.values(old.repeats, new.repeats)
    repeated[places_of((paper.id for paper in led), papers.ids)] = repeats(led)
    venue_of = np.full(size, -1, np.int32)
    venue_of[np.diff(venues.text.starts) > 0] = venues.text.stems
    return replace(
        old,
        paper_ids=papers.ids,
        titles=papers.texts(old.titles, new.titles),
        abstracts=papers.texts(old.abstracts, new.abstracts),
        keywords=papers.texts(old.keywords, new.keywords),
        years=papers.values(old.years, new.years),
        repeats=repeated,
        retracted=retracted,
        author_ids=authors.ids,
        author_names=authors.texts(old.author_names, new.author_names),
        name_keys=authors.texts(old.name_keys, new.name_keys),
        other_names=[name for name, _ in other_names],
        other_name_authors=np.array([author for _, author in other_names], np.intp),
        emails=authors.texts(old.emails, new.emails),
        email_years=authors.values(old.email_years, new.email_years),
        orcids=authors.texts(old.orcids, new.orcids),
        alias_ids=[alias for alias, _ in aliases],
        alias_authors=np.array([author for _, author in aliases], np.int32),
        groups=np.flatnonzero(authors.values(*is_group)),
        posts=Posts.unknown(len(authors.ids)),
        teams=papers.rows(*(_moved(side.teams, places, len(authors.ids)) for side, places in sides)),
        ends=papers.values(*(np.append(places, np.int32(-1))[side.ends] for side, places in sides)),
        venue_names=venues.words,
        venues=venue_of,
        domain_names=list(domains.words),
        domains=ones(domains.text.stems, domains.text.starts, len(domains.words)),
        content=content,
        stems=text.stems,
        spellings=text.spellings,
        words=text.counts,
        wording=text.wording,
        concordance=Concordance.over(
            papers.tokens(*(Tokenised(one.words, one.text) for one in concordances)),
            papers.values(*(one.head_lengths for one in concordances)),
            papers.values(*(one.index_lengths for one in concordances)),
        ),
        text_keys=papers.values(old.text_keys, new.text_keys),
        citations=citations,
        reference_counts=papers.values(old.reference_counts, new.reference_counts),
    )


def _moved(matrix: csr_array, columns: Indices, width: int) -> csr_array:
    """Renumber a matrix's columns. A removed column (-1) becomes 0: the rows that use it are removed too."""
    cells = matrix.data, np.maximum(columns, 0)[matrix.indices], matrix.indptr
    return csr_array(cells, shape=(matrix.shape[0], width))


def _venues(corpus: Corpus) -> Tokenised:
    known = corpus.venues >= 0
    return Tokenised(corpus.venue_names, Wording(corpus.venues[known], np.cumsum(np.append(0, known))))


def _domains(corpus: Corpus) -> Tokenised:
    return Tokenised(corpus.domain_names, Wording(corpus.domains.indices, corpus.domains.indptr))
