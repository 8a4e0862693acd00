"""A generated bibliography for the demo and the tests: real research terms, made-up people."""

import random
import tomllib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from importlib.resources import files
from itertools import cycle, product, starmap
from typing import TypeVar

from interfield.schema.records import Mention, Paper, Person, Reference

ASKER = "Maya Placeholder"
TARGET = "Machine Learning"
PROBLEM = "Detection of atrial fibrillation in long, noisy time series from wearable ECG monitors."
PLAIN_NEED = "spotting odd moments in readings that keep coming in"

_ASKER_TOPIC = "heart rhythm"
_ASKER_EVERY = 75
_BRIDGE_EVERY = 10
_GROUP_SIZE = 15
_YEARS = range(2010, 2025)

T = TypeVar("T")


def sample_papers(papers: int = 900, seed: int = 0) -> list[Paper]:
    """Generate papers, oldest first. The same arguments give the same papers on every Python version.

    Every tenth paper is written across fields. Every 75th, from the first on, is by ``ASKER``, who never
    leaves her group but always writes with its head, who can introduce her to people in ``TARGET``.
    """
    world = _World(seed)
    return [world.publish(index, _YEARS[index * len(_YEARS) // papers]) for index in range(papers)]


class _Dice:
    """Draws built on ``random()`` alone, the one method whose sequence Python promises to keep."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed).random

    def between(self, low: int, high: int) -> int:
        return low + int(self._random() * (high - low + 1))

    def one(self, items: list[T]) -> T:
        return items[self.between(0, len(items) - 1)]

    def some(self, items: Iterable[T], count: int, weight: Callable[[T], float] = lambda _: 1) -> list[T]:
        """Up to ``count`` different items; the heavier are likelier to be drawn, and to come first."""
        return sorted(items, key=lambda item: self._random() / weight(item))[:count]


@dataclass(eq=False)
class _Researcher:
    person: Person
    career: range
    productivity: float
    coauthors: set[Person] = field(default_factory=set)


@dataclass
class _Group:
    """The people who work on one topic, the head first, and what they have published so far."""

    domain: str
    venues: list[str]
    phrases: list[str]
    members: list[_Researcher]
    papers: list[str] = field(default_factory=list)


class _World:
    """The groups and their history, which each new paper draws on and adds to."""

    def __init__(self, seed: int) -> None:
        vocabulary = tomllib.loads(files(__package__).joinpath("sample_vocabulary.toml").read_text("utf-8"))
        self.dice = _Dice(seed)
        self.templates: dict[str, list[str]] = vocabulary["templates"]
        self.bridges: list[list[str]] = vocabulary["bridges"]

        names = [" ".join(parts) for parts in product(*vocabulary["names"].values())]
        people = (Person(name, f"a{n}") for n, name in enumerate(self.dice.some(names, len(names)), 1))
        self.asker = _Researcher(Person(ASKER, "a0"), _YEARS, productivity=1)
        self.groups = {
            topic: _Group(
                domain,
                words["venues"],
                phrases,
                [self._hire(next(people), rank) for rank in range(_GROUP_SIZE)],
            )
            for domain, words in vocabulary["fields"].items()
            for topic, phrases in words["topics"].items()
        }

    def publish(self, index: int, year: int) -> Paper:
        groups, authors = self._gather(index, year)
        host = self.dice.one(groups)
        title, abstract, keywords = self._compose(groups)
        paper = Paper(
            id=f"p{index + 1}",
            title=title,
            abstract=abstract,
            keywords=keywords,
            authors=tuple(author.person for author in authors),
            year=year,
            venue=self.dice.one(host.venues),
            domains=(host.domain,),
            references=self._cite(groups),
        )
        for group in groups:
            group.papers.append(paper.id)
        for author in authors:
            author.coauthors.update(paper.authors)
        return paper

    def _hire(self, person: Person, rank: int) -> _Researcher:
        """Productivity follows Zipf's law. The head stays throughout, and the others come and go."""
        start = self.dice.between(_YEARS[0] - 5, _YEARS[-1] - 3)
        career = range(start, start + self.dice.between(7, 18)) if rank else _YEARS
        return _Researcher(person, career, productivity=1 / (rank + 1))

    def _gather(self, index: int, year: int) -> tuple[list[_Group], list[_Researcher]]:
        """Decide which groups write a paper, and who signs it."""
        if index % _ASKER_EVERY == 0:
            group = self.groups[_ASKER_TOPIC]
            head, *colleagues = group.members
            return [group], [self.asker, *self._team(colleagues, year, most=2), head]
        turn, place = divmod(index, _BRIDGE_EVERY)
        if place == _BRIDGE_EVERY - 1:
            ours, theirs = (self.groups[topic] for topic in self.bridges[turn % len(self.bridges)])
            head, *colleagues = ours.members
            team = self._team(theirs.members, year, most=2) + self._team(colleagues, year, most=1)
            return [ours, theirs], [*team, head]
        group = self.dice.one(list(self.groups.values()))
        team = self._team(group.members, year, most=4)
        if self.dice.between(1, 8) == 1:  # A guest from the same field keeps the groups from being islands.
            neighbours = [g for g in self.groups.values() if g.domain == group.domain and g is not group]
            team += self._team(self.dice.one(neighbours).members, year, most=1)
        return [group], team

    def _team(self, members: list[_Researcher], year: int, most: int) -> list[_Researcher]:
        """Draw a first author, then partners, with a liking for those they have written with."""
        active = [member for member in members if year in member.career]
        if not active:
            return []
        first = self.dice.one(active)
        partners = self.dice.some(
            (member for member in active if member is not first),
            self.dice.between(0, most - 1),
            weight=lambda member: member.productivity * (3 if member.person in first.coauthors else 1),
        )
        return [first, *partners]

    def _compose(self, groups: list[_Group]) -> tuple[str, str, tuple[str, ...]]:
        """Write a title, an abstract and keywords, taking phrases from each of the groups in turn."""
        title = self.dice.one(self.templates["titles"])
        sentences = [
            self.dice.one(self.templates["openings"]),
            *self.dice.some(self.templates["middles"], self.dice.between(0, 2)),
            self.dice.one(self.templates["closings"]),
        ]
        decks = [self.dice.some(group.phrases, len(group.phrases)) for group in groups]
        phrases = [phrase for hand in zip(*decks, strict=False) for phrase in hand]
        title = title.format(*phrases)
        # The abstract takes up the title's subject, and goes on to others.
        abstract = " ".join(sentences).format(phrases[0], *phrases[3:])
        return title[0].upper() + title[1:], abstract, tuple(phrases[: self.dice.between(2, 3)])

    def _cite(self, groups: list[_Group]) -> tuple[str, ...]:
        """Cite earlier papers on each of the paper's topics."""
        cited = (
            paper
            for group in groups
            for paper in self.dice.some(group.papers, self.dice.between(2, 6) // len(groups))
        )
        return tuple(dict.fromkeys(cited))


_SENTENCES = [
    ("Introduction", "Interest in {} has grown in recent years [[link]]."),
    ("Methods", "We used the procedure for {} described in [[link]], with minor changes."),
    ("Introduction", "Several groups have studied {} [[link]], but questions remain."),
    ("Discussion", "Our results are consistent with the findings of [[link]] on {}."),
    ("Methods", "Following [[link]], we measured {} in each sample."),
]
_BUILDS_ON = ("Introduction", "We extend the approach to {} of [[link]].")


def with_sentences(papers: list[Paper]) -> list[Paper]:
    """As real papers do, each leans on one work, and mentions the others once."""
    subjects, forms = {paper.id: paper.keywords[0] for paper in papers}, cycle(_SENTENCES)

    def cited(place: int, id: str) -> Reference:
        said = [next(forms)] if place else [_BUILDS_ON, next(forms), next(forms)]
        return Reference(id, mentions=tuple(Mention(form.format(subjects[id]), part) for part, form in said))

    return [
        replace(paper, works_cited=tuple(starmap(cited, enumerate(paper.references)))) for paper in papers
    ]
