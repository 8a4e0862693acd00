"""Whether two fields have met: how many papers and people join them."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from interfield import limits
from interfield.corpus.arrays import Indices, Mask, incidence, scale_rows
from interfield.corpus.corpus import Corpus

ENOUGH_PAPERS = 10
"""Two fields need this many joint papers. With fewer, any pairing of their topics is down to chance."""
ENOUGH_PEOPLE = 3
"""Two fields also need this many authors of joint papers on each side.

Otherwise one person's career, or two namesakes merged by mistake, would count as a meeting of fields.
"""


@dataclass(frozen=True)
class Contact:
    """How much each two fields have written together, as symmetric tables of fields by fields.

    A paper joins two fields if it has an author whose home is the one, and an author whose home is the other.
    """

    papers: Indices
    """How many papers join the two fields."""
    people: Indices
    """How many people wrote those papers, on the side that has fewer."""

    @classmethod
    def of(cls, teams: csr_array, homes: Indices, fields: int) -> Self:
        """Count from a matrix of papers by authors and each author's home. Very large teams are left out."""
        lives_in = incidence(homes[:, None].tolist(), fields)
        teams = scale_rows(teams, 1.0 * (np.diff(teams.indptr) <= limits.LARGEST_TEAM))
        present = (teams @ lives_in).sign()
        crossing = (lives_in.T @ (teams.T @ present).sign()).toarray()
        papers, people = (present.T @ present).toarray(), np.minimum(crossing, crossing.T)
        return cls(*(table.astype(np.int32) * ~np.eye(fields, dtype=bool) for table in (papers, people)))

    @classmethod
    def within(cls, corpus: Corpus) -> Self:
        """Count for a corpus's named fields."""
        named = len(corpus.domain_names)
        found = cls.of(corpus.standing_teams, training_homes(corpus), named + 1)
        return cls(found.papers[:named, :named], found.people[:named, :named])

    @property
    def met(self) -> Mask:
        """Fields by fields: whether enough joins them to learn which of their topics go together."""
        return (self.papers >= ENOUGH_PAPERS) & (self.people >= ENOUGH_PEOPLE)


def hardly_met(field: str, other: str, papers: int) -> str:
    """Say how little joins two fields that have not met.

    >>> hardly_met("Soil", "Music", 2)
    'Soil and Music have hardly met: only 2 loaded papers have authors from both.'
    """
    if not papers:
        return f"{field} and {other} have not met: no loaded paper has authors from both."
    if papers >= ENOUGH_PAPERS:
        how = f"{papers:,} loaded papers have authors from both, but all through one or two people"
    else:
        few = "one loaded paper has" if papers == 1 else f"{papers} loaded papers have"
        how = f"only {few} authors from both"
    return f"{field} and {other} have hardly met: {how}."


def training_homes(corpus: Corpus) -> Indices:
    """Return each author's one home field: the domain that has most of their papers.

    A tie goes to the domain of their earliest paper, and then to the first by name. An author with no domain
    gets the index after the last domain's.
    """
    placed = corpus.domains.tocoo()
    writers = corpus.teams[placed.row].tocoo()
    authors, domains, years = writers.col, placed.col[writers.row], corpus.years[placed.row][writers.row]
    homes = np.full(len(corpus.author_ids), len(corpus.domain_names))
    if len(authors):
        order = np.lexsort((domains, years, years == 0, -corpus.memberships[authors, domains], authors))
        housed, first = np.unique(authors[order], return_index=True)
        homes[housed] = domains[order[first]]
    return homes
