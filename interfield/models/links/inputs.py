"""The classifiers' input: links as binary matrices of cues and page words, with their labels."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, hstack

from interfield.corpus.arrays import Floats, Indices, Mask, incidence, scale_rows

_OWN_FREEDOM = 3


@dataclass(frozen=True)
class Vocabulary:
    terms: list[str]

    @classmethod
    def fit(cls, rows: Iterable[Iterable[str]], *, least: int, most: int) -> "Vocabulary":
        """The ``most`` commonest of the terms that stand in at least ``least`` rows."""
        counts = Counter(term for row in rows for term in set(row))
        common = sorted((-count, term) for term, count in counts.items() if count >= least)
        return cls(sorted(term for _, term in common[:most]))

    def of(self, rows: Iterable[Iterable[str]]) -> csr_array:
        columns = self._columns
        known = ([columns[term] for term in row if term in columns] for row in rows)
        return incidence(known, len(self.terms)).astype(np.float32)

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {term: column for column, term in enumerate(self.terms)}


@dataclass(frozen=True)
class Inputs:
    """Each matrix is binary, with a row for each link."""

    cues: csr_array
    sources: csr_array
    targets: csr_array

    def __len__(self) -> int:
        return self.cues.shape[0]

    def __getitem__(self, rows: Indices | slice) -> "Inputs":
        return Inputs(self.cues[rows], self.sources[rows], self.targets[rows])


@dataclass(frozen=True)
class Examples:
    inputs: Inputs
    categories: Indices
    influences: Floats
    """nan for a link with no grade."""
    weights: Floats
    """Larger for a rarer category, and 1 on average."""
    freedom: Floats
    """For each cue, the variance of its weights' prior."""
    shapes: Mask
    """Which cues are about the link's shape, and not its words."""
    sets: Indices | None = None
    """Which labelled set each link is from, if they were labelled apart."""

    def __len__(self) -> int:
        return len(self.categories)

    def __getitem__(self, rows: Indices | slice) -> "Examples":
        return replace(
            self,
            inputs=self.inputs[rows],
            categories=self.categories[rows],
            influences=self.influences[rows],
            weights=self.weights[rows],
            sets=None if self.sets is None else self.sets[rows],
        )

    def with_own_cues(self) -> "Examples":
        """Append a copy of the cues for each set (Daumé, ACL 2007).

        The copies take up what is peculiar to a set's field and labellers, so the cues themselves travel.
        """
        if self.sets is None:
            return self
        cues = self.inputs.cues
        own = [scale_rows(cues, 1.0 * (self.sets == set_)) for set_ in np.unique(self.sets)]
        wider = hstack([cues, *own], format="csr", dtype=np.float32)
        wider.eliminate_zeros()
        freedom = np.concatenate([self.freedom, *[_OWN_FREEDOM * self.freedom] * len(own)])
        return replace(self, inputs=replace(self.inputs, cues=wider), freedom=freedom)
