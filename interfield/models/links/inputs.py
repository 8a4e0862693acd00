"""The classifiers' input: links as binary matrices of cues and page words, with their labels."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, hstack

from interfield.corpus.arrays import Floats, Indices, Mask, incidence, scale_rows

_PER_SET_VARIANCE = 3
"""The prior variance of a set's own copy of a cue, as a multiple of the shared cue's."""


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
    """Labelled links to train on."""

    inputs: Inputs
    categories: Indices
    influences: Floats
    """Each link's grade as a number from 0 to 1, or nan if it has none."""
    weights: Floats
    """Each link's weight in the objective: larger for a rarer category, and 1 on average."""
    prior_variances: Floats
    """For each cue, the variance of its weights' prior."""
    shapes: Mask
    """Which cues describe lengths, counts or positions, and not words."""
    sets: Indices | None = None
    """Which labelled data set each link is from, if there are several."""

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

    def with_cues_per_set(self) -> "Examples":
        """Append a copy of the cues for each labelled set (Daumé, ACL 2007).

        The copies learn what is peculiar to one set's field and labellers, so that the shared cues learn what
        also holds in other fields.
        """
        if self.sets is None:
            return self
        cues = self.inputs.cues
        own = [scale_rows(cues, 1.0 * (self.sets == set_)) for set_ in np.unique(self.sets)]
        wider = hstack([cues, *own], format="csr", dtype=np.float32)
        wider.eliminate_zeros()
        prior_variances = np.concatenate(
            [self.prior_variances, *[_PER_SET_VARIANCE * self.prior_variances] * len(own)]
        )
        return replace(self, inputs=replace(self.inputs, cues=wider), prior_variances=prior_variances)
