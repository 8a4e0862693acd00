"""A trained link model, and the labels that it gives."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from interfield.corpus.arrays import Floats, inverse
from interfield.corpus.packing import pack, unpack
from interfield.models.links.baselines import Svm
from interfield.models.links.cues import cues as cues_of
from interfield.models.links.inputs import Inputs, Vocabulary
from interfield.models.links.page_topics import PageTopics, divergences, text_of
from interfield.models.links.prbm import Prbm
from interfield.schema.links import Label
from interfield.schema.records import MARK, Link

INFLUENCE = {"weak": 0.0, "middle": 0.5, "strong": 1.0}
Arrays = dict[str, NDArray[Any]]

_EDGES_AT_ONCE = 2000


@dataclass(frozen=True)
class Grades:
    """The mean predicted influence of each grade's training links. A link gets the grade with the nearest
    mean.
    """

    means: dict[str, float]

    @classmethod
    def fit(cls, values: Floats, grades: Sequence[str]) -> "Grades":
        known = np.where(np.isnan(values), "", np.array(grades, str))
        return cls({grade: float(values[known == grade].mean()) for grade in INFLUENCE if grade in known})

    def of(self, value: float) -> str:
        return min(self.means, key=lambda grade: abs(value - self.means[grade]))


@dataclass(frozen=True)
class FeatureMaker:
    """Turns links into the binary matrices that the classifiers read."""

    cues: Vocabulary
    pages: PageTopics

    def inputs(self, links: Sequence[Link], features: Callable[[Link], list[str]] = cues_of) -> Inputs:
        ends = [*(link.source for link in links), *(link.target for link in links)]
        places: dict[str, int] = {}
        rows = [places.setdefault(text_of(page), len(places)) for page in ends]
        pages = self.pages.pages(list(places))[np.array(rows, int)]
        return Inputs(self.cues.of(map(features, links)), pages[: len(links)], pages[len(links) :])


@dataclass(frozen=True)
class LinkModel:
    method: str
    categories: list[str]
    """The commonest in training comes first, and is taken to mean a passing mention."""
    grades: Grades
    reader: FeatureMaker
    members: list[Prbm | Svm]
    """The classifiers of the ensemble, whose predictions are averaged."""
    temperature: float = 1
    """Calibrates the probabilities: each is raised to the power 1 / temperature, and they are normalised."""

    @cached_property
    def id(self) -> str:
        digest = hashlib.sha256()
        for name, array in self.arrays().items():
            digest.update(name.encode() + array.tobytes())
        return digest.hexdigest()[:16]

    def label(self, links: Sequence[Link]) -> list[Label]:
        return self.label_edges([[link] for link in links])

    def label_edges(self, edges: Sequence[Sequence[Link]]) -> list[Label]:
        """Return one label for each edge, from all its mentions. The label has the first mention's id."""
        starts = range(0, len(edges), _EDGES_AT_ONCE)
        return [label for start in starts for label in self._labels(edges[start : start + _EDGES_AT_ONCE])]

    def predict(self, inputs: Inputs) -> tuple[Floats, Floats]:
        """Return each link's probability of each category, and its learned influence from 0 to 1."""
        chances, influences = zip(*(member.predict(inputs) for member in self.members), strict=True)
        tempered = np.mean(chances, axis=0, dtype=float) ** (1 / self.temperature)
        return tempered / tempered.sum(axis=1, keepdims=True), np.mean(influences, axis=0, dtype=float).clip(
            0, 1
        )

    def arrays(self) -> Arrays:
        """Return the model as the named arrays of its file, with the weights at half precision."""
        head: tuple[object, ...] = (self.method, self.categories, self.grades.means, len(self.members))
        head += (self.temperature,) * (self.temperature != 1)  # So a model of format 1 keeps its id.
        arrays = pack(head, "head") | pack(self.reader, "reader")
        for number, member in enumerate(self.members):
            arrays |= pack(member, f"member{number}")
        return _at_precision(arrays, np.float16)

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "LinkModel":
        arrays = _at_precision(arrays, np.float32)
        method, categories, means, count, *temperature = unpack(list, arrays, "head")
        members = [
            unpack(Svm, arrays, name) if method.startswith("svm") else unpack(Prbm, arrays, name)
            for name in (f"member{number}" for number in range(count))
        ]
        return cls(
            method, categories, Grades(means), unpack(FeatureMaker, arrays, "reader"), members, *temperature
        )

    def _labels(self, edges: Sequence[Sequence[Link]]) -> Iterator[Label]:
        inputs = self.reader.inputs([link for edge in edges for link in edge])
        chances, influences = self.predict(inputs)
        apart = divergences(*map(self.reader.pages.machine.topics, (inputs.sources, inputs.targets)))
        places = iter(range(len(inputs)))
        for edge in edges:
            rows = list(islice(places, len(edge)))
            divergence = None if np.isnan(apart[rows[0]]) else round(float(apart[rows[0]]), 4)
            if not (rows := [row for row, link in zip(rows, edge, strict=True) if has_context(link)]):
                yield Label(edge[0].id, divergence=divergence)
                continue
            pooled = pool(chances[rows])
            probabilities = dict(zip(self.categories, pooled.round(6).tolist(), strict=True))
            influence = round(float(influences[rows].max()), 4) if self.grades.means else None
            grade = None if influence is None else self.grades.of(influence)
            category = self.categories[pooled.argmax()]
            yield Label(edge[0].id, category, probabilities, influence, grade, divergence, influence)


def has_context(link: Link) -> bool:
    return any(map(str.isalpha, link.context.replace(MARK, "")))


def pool(chances: Floats) -> Floats:
    """Combine the category probabilities of an edge's mentions. Column 0 is the passing mention.

    If a work is cited several times, the most substantial mention decides how likely the edge is to be a
    passing one. The remaining probability is shared by a vote, in which substantial mentions weigh most.
    """
    passing = chances[:, 0].min()
    votes = (1 - chances[:, 0]) ** 2 @ chances[:, 1:]
    return np.append(passing, (1 - passing) * votes * inverse(votes.sum(keepdims=True)))


def _at_precision(arrays: Arrays, kind: type) -> Arrays:
    return {name: array.astype(kind) if array.dtype.kind == "f" else array for name, array in arrays.items()}
