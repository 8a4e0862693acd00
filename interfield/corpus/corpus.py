"""A bibliography as arrays and sparse matrices, with its roster and affiliations: the models' input."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import blake2b
from typing import Self

import numpy as np
from scipy.sparse import csr_array, vstack

from interfield import limits
from interfield.corpus.arrays import Floats, Indices, Mask, columns_of, incidence, largest, row, scale_rows
from interfield.corpus.concordance import Concordance
from interfield.corpus.packing import indexed
from interfield.corpus.posts import Posts
from interfield.corpus.versions import repeats
from interfield.corpus.word_counts import Tokenised, Wording, content_of, count_words
from interfield.schema.records import Author, Bibliography, Paper
from interfield.text.folding import is_group, name_key

UNKNOWN_AGE = 5
"""The age in years of a paper with no year."""
OLDEST_AGE = 30
"""Ages are capped here, so that old ties keep enough weight to connect people."""


@dataclass(frozen=True)
class Staff:
    """The sorted indices of the authors on the roster, with each one's department and rank."""

    authors: Indices
    departments: list[str]
    ranks: list[str]

    @classmethod
    def of(cls, everyone: Sequence[Author]) -> Self:
        listed = [author for author in everyone if author.on_roster]
        places = np.flatnonzero([author.on_roster for author in everyone])
        return cls(places, [a.department for a in listed], [a.rank for a in listed])

    def particulars(self, author: int) -> dict[str, str]:
        """Return an author's department and rank, both blank for someone who is not on the roster."""
        at = int(np.searchsorted(self.authors, author))
        listed = at < len(self.authors) and self.authors[at] == author
        columns = {"department": self.departments, "rank": self.ranks}
        return {name: column[at] if listed else "" for name, column in columns.items()}


@dataclass(frozen=True, eq=False)
class Stated:
    """What people say of themselves. ``corpus.statements`` adds it to a corpus."""

    authors: Indices = field(default_factory=lambda: np.zeros(0, np.intp))
    """Whose each stated interest is. The interests are the corpus's last documents, in this order."""
    unnamed: Indices = field(default_factory=lambda: np.zeros(0, np.intp))
    """The authors who do not wish to be named."""


NOTHING_STATED = Stated()


@dataclass(frozen=True)
class Corpus:
    """Papers, authors, venues, domains and stems are each sorted, and referred to by index."""

    paper_ids: Sequence[str]
    titles: Sequence[str]
    abstracts: Sequence[str]
    """As written, so that a sentence can be quoted. A retracted paper has none."""
    keywords: Sequence[str]
    """Each paper's own keywords as written, joined by "; ". A database's index terms are left out."""
    years: Indices
    """Each paper's year, or 0 if it is not known."""
    repeats: Mask
    """Which papers are an erratum, a preprint or another version of a paper that is also loaded."""
    retracted: Mask
    """The retracted papers, and the notices of retractions. They are no evidence of anything.

    So here they have no words, vector or citations, and make no ties. They keep their authors, who still
    have a conflict of interest with each other.
    """
    author_ids: Sequence[str]
    author_names: Sequence[str]
    name_keys: Sequence[str]
    """Each author's name in the normalised form in which names are compared."""
    other_names: Sequence[str]
    """The further names that authors' papers use. ``other_name_authors`` has the author of each."""
    other_name_authors: Indices
    emails: Sequence[str]
    email_years: Indices
    orcids: Sequence[str]
    alias_ids: Sequence[str]
    """The former ids of merged authors, sorted. ``alias_authors`` has the author of each."""
    alias_authors: Indices
    groups: Indices
    """The indices of the authors that are organisations, such as consortia, and not people."""
    staff: Staff
    posts: Posts
    """The institutions, and who has worked at each."""
    teams: csr_array
    """Papers by authors."""
    ends: Indices
    """Each paper's first author and last author, or -1."""
    venue_names: Sequence[str]
    venues: Indices
    """Each paper's venue, or -1."""
    domain_names: list[str]
    domains: csr_array
    """Papers by domains."""
    content: Tokenised
    """The words that are counted, before stemming."""
    stems: Sequence[str]
    spellings: Sequence[str]
    """The commonest word of each stem, to show to people."""
    words: csr_array
    """Papers by stems: the counts in title, abstract and keywords."""
    wording: Wording
    """Each paper's stems in reading order."""
    concordance: Concordance
    text_keys: Indices
    """A digest of each paper's ``text_of``, under which its vector is kept."""
    citations: csr_array
    """Citing papers by cited papers."""
    reference_counts: Indices
    """How many works each paper cites, loaded or not. A corpus from ``take`` counts only its own."""
    stated: Stated = NOTHING_STATED

    @classmethod
    def of(cls, bibliography: Bibliography) -> Self:
        papers, authors = list(map(as_evidence, bibliography.papers)), bibliography.authors
        standing = {paper.id for paper in papers if not paper.retraction}
        paper_at = _places([paper.id for paper in papers])
        author_at = _places([author.id for author in authors])
        venue_at = _places(sorted({paper.venue for paper in papers} - {""}))
        domain_at = _places(sorted({name for paper in papers for name in paper.domains}))
        aliases = sorted((alias, author_at[author.id]) for author in authors for alias in author.aliases)
        content = content_of(" ".join((paper.title, paper.abstract, *paper.keywords)) for paper in papers)
        text = count_words(content)
        return cls(
            paper_ids=list(paper_at),
            titles=[paper.title for paper in bibliography.papers],
            abstracts=[str(paper.abstract) for paper in papers],  # Plain strings keep no shelf open.
            keywords=["; ".join(paper.own_keywords) for paper in papers],
            years=np.array([paper.year or 0 for paper in papers], np.int32),
            repeats=repeats(papers),
            retracted=np.array([bool(paper.retraction) for paper in papers], bool),
            other_names=[name for author in authors for name in author.names],
            other_name_authors=np.repeat(np.arange(len(authors)), [len(author.names) for author in authors]),
            author_ids=list(author_at),
            author_names=[author.name for author in authors],
            name_keys=[name_key(author.name) for author in authors],
            emails=[author.email for author in authors],
            email_years=np.array([author.email_year or 0 for author in authors], np.int32),
            orcids=[author.orcid for author in authors],
            alias_ids=[alias for alias, _ in aliases],
            alias_authors=np.array([author for _, author in aliases], np.int32),
            groups=np.flatnonzero([is_group(author.name) for author in authors]),
            staff=Staff.of(authors),
            posts=Posts.of(bibliography, author_at),
            teams=incidence(((author_at[a.id] for a in p.authors) for p in papers), len(author_at)),
            ends=np.array(
                [[author_at[p.authors[end].id] if p.authors else -1 for end in (0, -1)] for p in papers],
                np.int32,
            ).reshape(-1, 2),
            venue_names=list(venue_at),
            venues=np.array([venue_at.get(paper.venue, -1) for paper in papers], np.int32),
            domain_names=list(domain_at),
            domains=incidence(((domain_at[name] for name in p.domains) for p in papers), len(domain_at)),
            content=content,
            stems=text.stems,
            spellings=text.spellings,
            words=text.counts,
            wording=text.wording,
            concordance=Concordance.of(papers),
            text_keys=text_keys(papers),
            citations=incidence(
                ((paper_at[cited] for cited in p.references if cited in standing) for p in papers),
                len(papers),
            ),
            reference_counts=np.array([len(paper.references) for paper in bibliography.papers], np.int32),
        )

    @classmethod
    def outline(cls, bibliography: Bibliography) -> Self:
        """Leave out the abstracts, which are most of the arrays. The rest tells if a model is current."""
        bare = replace(bibliography, papers=[replace(paper, abstract="") for paper in bibliography.papers])
        return replace(cls.of(bare), text_keys=text_keys(map(as_evidence, bibliography.papers)))

    def before(self, year: int) -> tuple[Self, Indices]:
        """Return the corpus as it stood before a year, as ``take`` does. Undated papers are left out."""
        return self.take(self.papers_before(year))

    def take(self, papers: Indices) -> tuple[Self, Indices]:
        """Return the corpus of some papers, and its authors' indices in the whole corpus.

        Venues, domains and stems keep their indices. The roster and affiliations are left out.
        """
        authors = np.unique(self.teams[papers].indices)
        part = replace(
            self,
            paper_ids=[self.paper_ids[paper] for paper in papers],
            titles=[self.titles[paper] for paper in papers],
            abstracts=[self.abstracts[paper] for paper in papers],
            keywords=[self.keywords[paper] for paper in papers],
            years=self.years[papers],
            author_ids=[self.author_ids[author] for author in authors],
            author_names=[self.author_names[author] for author in authors],
            name_keys=[self.name_keys[author] for author in authors],
            emails=[self.emails[author] for author in authors],
            email_years=self.email_years[authors],
            orcids=[self.orcids[author] for author in authors],
            repeats=self.repeats[papers],
            retracted=self.retracted[papers],
            other_names=[],
            other_name_authors=self.other_name_authors[:0],
            alias_ids=[],
            alias_authors=self.alias_authors[:0],
            groups=np.flatnonzero(np.isin(authors, self.groups)),
            staff=Staff.of([]),
            stated=NOTHING_STATED,
            posts=Posts.unknown(len(authors)),
            teams=self.teams[papers][:, authors].sorted_indices(),
            ends=np.where(self.ends[papers] < 0, -1, np.searchsorted(authors, self.ends[papers])),
            venues=self.venues[papers],
            domains=self.domains[papers],
            content=self.content.take(papers),
            words=self.words[papers],
            wording=self.wording.take(papers),
            concordance=self.concordance.take(papers),
            text_keys=self.text_keys[papers],
            citations=self.citations[papers][:, papers],
            reference_counts=np.diff(self.citations[papers].indptr),
        )
        return part, authors

    def writers(self, papers: Mask) -> Mask:
        """Which authors wrote any of these papers, or stated any of these interests."""
        wrote = np.zeros(len(self.author_ids), bool)
        wrote[columns_of(self.credits, np.flatnonzero(papers))] = True
        return wrote

    def papers_before(self, year: int) -> Indices:
        return np.flatnonzero((self.years > 0) & (self.years < year))

    @indexed
    def works(self) -> csr_array:
        """Authors by papers."""
        return self.teams.T.tocsr()

    @cached_property
    def is_stated(self) -> Mask:
        """Which documents are no papers, but interests that someone has stated."""
        return np.arange(len(self.paper_ids)) >= len(self.paper_ids) - len(self.stated.authors)

    @cached_property
    def credits(self) -> csr_array:
        """Documents by people: ``teams``, and then whose each stated interest is."""
        if not len(owners := self.stated.authors):
            return self.teams
        return vstack(
            [self.teams[: -len(owners)], incidence(owners[:, None].tolist(), len(self.author_ids))], "csr"
        )

    @cached_property
    def portfolios(self) -> csr_array:
        """People by documents: their papers and their stated interests."""
        return self.credits.T.tocsr() if len(self.stated.authors) else self.works

    def interests_of(self, author: int) -> Indices:
        """Return the documents that are a person's stated interests."""
        owners = self.stated.authors
        return np.flatnonzero(owners == author) + len(self.paper_ids) - len(owners)

    @cached_property
    def published(self) -> Mask:
        """The authors who have a paper. The others are on the roster, and have only stated interests."""
        return np.diff(self.works.indptr) > 0

    def over_papers(self, reduction: np.ufunc, values: Indices) -> Indices:
        """Reduce the values of each author's papers to one, such as the least. With no paper it is 0."""
        found = np.zeros(len(self.author_ids), values.dtype)
        found[self.published] = reduction.reduceat(
            values[self.works.indices], self.works.indptr[:-1][self.published]
        )
        return found

    def roster_homes(self, share: float) -> Indices:
        """Return the institutions that have this share of the roster's people with one, largest first."""
        posts = self.posts.current[self.staff.authors]
        employs = posts.sum(axis=0)
        return largest(employs * (employs >= share * np.count_nonzero(np.diff(posts.indptr))), len(employs))

    @indexed
    def team_sizes(self) -> Indices:
        return np.diff(self.teams.indptr)

    @indexed
    def makes_ties(self) -> Mask:
        """Which papers make their authors co-authors: all but very large teams' and retracted ones."""
        return (self.team_sizes <= limits.LARGEST_TEAM) & ~self.retracted

    @property
    def standing_teams(self) -> csr_array:
        """Papers by authors, like ``teams``, but with empty rows for the retracted papers."""
        teams = self.teams.copy()
        teams.data[np.repeat(self.retracted, self.team_sizes)] = 0
        teams.eliminate_zeros()
        return teams

    @indexed
    def recommendable(self) -> Mask:
        """Who may be named in an answer: people who allow it, and have a standing paper or interests."""
        found = self.writers(~self.retracted)
        found[self.groups] = found[self.stated.unnamed] = False
        return found

    def latest_standing(self, author: int) -> int | None:
        """Return an author's latest paper that is not retracted, if they have one."""
        papers = row(self.works, author)
        papers = papers[~self.retracted[papers]]
        return int(papers[np.argmax(self.years[papers])]) if len(papers) else None

    @indexed
    def now(self) -> int:
        """The year that ages count from: the latest, unless only a stray few papers have it."""
        known = self.years[self.years > 0]
        return int(np.quantile(known, 0.995, method="higher")) if len(known) else 0

    @indexed
    def ages(self) -> Indices:
        return np.where(self.years > 0, np.clip(self.now - self.years, 0, OLDEST_AGE), UNKNOWN_AGE)

    @indexed
    def last_years(self) -> Indices:
        """The year of each author's latest paper that is not retracted, or 0."""
        return self.over_papers(np.maximum, self.years * ~self.retracted)

    def freshness(self, memory: float) -> Floats:
        """A weight for each paper: 1 for the newest, falling by a factor of e in ``memory`` years.

        A retracted paper weighs nothing.
        """
        return np.exp(-self.ages / memory) * ~self.retracted

    @indexed
    def memberships(self) -> csr_array:
        """Authors by domains: how many of their papers are in each."""
        return (self.works @ self.domains).sorted_indices()

    @indexed
    def homes(self) -> csr_array:
        """Authors by domains: 1 where no other domain holds more of their papers."""
        homes = self.memberships.copy()
        if homes.nnz:
            homes.data = (homes.data == np.repeat(homes.max(axis=1).toarray(), np.diff(homes.indptr))) * 1
            homes.eliminate_zeros()
        return homes

    @cached_property
    def coauthors(self) -> csr_array:
        """Authors by authors: how many papers they wrote together."""
        return self.ties(np.ones(len(self.paper_ids)))

    def joined(self, one: int, other: int) -> bool:
        """Whether a chain of co-authors leads from one author to the other."""
        return bool(self.components[one] == self.components[other])

    @indexed
    def components(self) -> Indices:
        """Each author's connected component in the co-author graph."""
        from scipy.sparse.csgraph import connected_components

        return connected_components(self.coauthors, connection="strong")[1]

    def ties(self, weights: Floats) -> csr_array:
        """Authors by authors: the sum of ``weights`` over their joint papers that are in ``makes_ties``."""
        teams = scale_rows(self.teams, weights * self.makes_ties)
        teams = teams.copy()
        teams.eliminate_zeros()
        ties = self.works @ teams
        ties.data[ties.indices == ties.tocoo().row] = 0
        ties.eliminate_zeros()
        return ties.sorted_indices()

    def members(self, domains: Mask, *, home: bool) -> Mask:
        """Return a mask of the authors who have a paper, or with ``home`` a home, in one of the domains."""
        found: Mask = (self.homes if home else self.memberships) @ domains > 0
        return found


def as_evidence(paper: Paper) -> Paper:
    """Return a paper as the models may see it: a retracted one loses its text and its references."""
    if not paper.retraction:
        return paper
    return replace(paper, title="", abstract="", keywords=(), index_terms=(), references=())


def text_of(title: str, abstract: str, keywords: Iterable[str]) -> str:
    """Return the text from which a paper's vector is made."""
    return ". ".join(filter(None, [title.removesuffix("."), abstract, ", ".join(keywords)]))


def text_keys(papers: Iterable[Paper]) -> Indices:
    """Return a 64-bit digest of each paper's ``text_of``."""
    texts = (text_of(paper.title, paper.abstract, paper.keywords) for paper in papers)
    digests = (blake2b(text.encode(errors="replace"), digest_size=8).digest() for text in texts)
    return np.frombuffer(b"".join(digests), "<i8")


def _places(keys: list[str]) -> dict[str, int]:
    return {key: place for place, key in enumerate(keys)}
