"""Test queries and their right answers, drawn from the hidden years: the tasks all, new and text."""

import logging
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from interfield import limits
from interfield.corpus.arrays import row
from interfield.corpus.directory import domain_among
from interfield.errors import Cure, InterfieldError
from interfield.evaluation.metrics import DEPTH
from interfield.evaluation.splits import Split
from interfield.schema.operations import EvaluationOptions
from interfield.schema.queries import Query
from interfield.schema.reports import TaskName

log = logging.getLogger("interfield")

ENOUGH_QUERIES = 20
MOST_PAIRS = 20
"""When no pairs are named, those with enough queries are chosen, and no more than so many."""

_LACKING = {
    "all": "nobody known in the source wrote with anybody known in the target",
    "new": "nobody at home in the source wrote for the first time with anybody at home in the target",
    "text": "no paper of the target has an author who was known there",
}


class DomainPair(NamedTuple):
    source: str | None
    """A query in words has none."""
    target: str

    def __str__(self) -> str:
        return f"{self.source or 'text'} → {self.target}"


@dataclass(frozen=True)
class Question:
    key: str
    """The id of the asker, or of the paper whose text asks."""
    query: Query
    truth: frozenset[str]
    """The ids of the people who should be named."""


Cases = dict[DomainPair, list[Question]]
"""One task's questions."""

_Truths = dict[DomainPair, dict[str, set[str]]]


def pose(
    split: Split, plan: EvaluationOptions, required: Sequence[TaskName], optional: Sequence[TaskName] = ()
) -> dict[TaskName, Cases]:
    """Build each task's queries. A pair with none fails a required task, and an optional one skips it."""
    wanted = _wanted(split, plan.sources, plan.targets)
    posed: dict[TaskName, Cases] = {}
    for task in dict.fromkeys([*required, *optional]):
        truths = _writers(split) if task == "text" else _partners(split, new=task == "new")
        pairs = list(dict.fromkeys(DomainPair(None, p.target) if task == "text" else p for p in wanted))
        named = plan.targets and (plan.sources or task == "text")
        found = [pair for pair in pairs if pair in truths and pair.source != pair.target]
        if not found or (named and found != pairs):
            where = ", ".join(str(pair) for pair in pairs if pair not in found) if named else "any pair"
            gap = f"The task {task} has no queries for {where}: {split.years}, {_LACKING[task]}."
            if task in required:
                raise InterfieldError(f"{gap} Choose other domains or another task, or hide more years.")
            log.warning("%s That is left out.", gap)
        if found:
            chosen = found if named else _busiest(task, found, truths)
            posed[task] = {p: list(_questions(split, task, p, truths[p], plan.queries)) for p in chosen}
    if not posed:
        raise InterfieldError("No task has any queries. Choose other domains, or hide more years.")
    return posed


def _wanted(split: Split, sources: Sequence[str], targets: Sequence[str]) -> list[DomainPair]:
    """Sources and targets go together in order. A lone one, or every domain, goes with all of the others."""
    if not split.past.domain_names:
        raise InterfieldError(
            f"The papers before {split.year} are in no domain, so there is no field to predict people in.",
            Cure.NAME_DOMAINS,
        )
    sources, targets = ([_domain(split, name) for name in names] for names in (sources, targets))
    if min(len(sources), len(targets)) < 2:
        everywhere = split.past.domain_names
        pairs = [DomainPair(*names) for names in product(sources or everywhere, targets or everywhere)]
    elif len(sources) == len(targets):
        pairs = list(map(DomainPair, sources, targets))
    else:
        raise InterfieldError(
            f"{len(sources)} sources and {len(targets)} targets do not make pairs. "
            "Give as many of each, or just one of either."
        )
    if sources and targets and (same := [pair for pair in pairs if pair.source == pair.target]):
        raise InterfieldError(f"{same[0].target} is both the source and the target. Give two domains.")
    return pairs


def _domain(split: Split, name: str) -> str:
    known = split.past.domain_names
    if name not in known and any(name in paper.domains for paper in split.hidden):
        raise InterfieldError(f"{name} has no paper before {split.year}. Give a later split.")
    return known[domain_among(known, name)]


def _busiest(task: TaskName, pairs: list[DomainPair], truths: _Truths) -> list[DomainPair]:
    enough = [pair for pair in pairs if len(truths[pair]) >= ENOUGH_QUERIES]
    chosen = sorted(sorted(enough or pairs, key=lambda pair: -len(truths[pair]))[:MOST_PAIRS])
    rule = f"with {ENOUGH_QUERIES} queries or more" if enough else "with any query"
    rule += " and the most of them" * (len(chosen) < len(enough or pairs))
    log.info("For the task %s, chose the pairs %s: %s.", task, rule, ", ".join(map(str, chosen)))
    return chosen


def _partners(split: Split, *, new: bool) -> _Truths:
    """Whom each person wrote with in the hidden years, by the domains that both were known in before."""
    past = split.past
    place = {author: number for number, author in enumerate(past.author_ids)}
    domains = past.homes if new else past.memberships
    later: dict[int, set[int]] = defaultdict(set)
    for paper in split.hidden:
        team = [place[person.id] for person in paper.authors if person.id in place]
        for author in team:
            later[author].update(team)

    truths: _Truths = defaultdict(lambda: defaultdict(set))
    for asker, partners in later.items():
        own = set(row(domains, asker))
        barred = set(past.teams[row(past.works, asker)].indices) if new else {asker}
        for partner in partners - barred:
            for source, target in product(own, row(domains, partner)):
                if not (new and target in own):
                    pair = DomainPair(past.domain_names[source], past.domain_names[target])
                    truths[pair][past.author_ids[asker]].add(past.author_ids[partner])
    return dict(truths)


def _writers(split: Split) -> _Truths:
    """Who wrote each hidden paper, of those who were known in its domain before."""
    past = split.past
    truths: _Truths = defaultdict(dict)
    for domain, name in enumerate(past.domain_names):
        known = {past.author_ids[author] for author in past.memberships[:, [domain]].nonzero()[0]}
        for paper in split.hidden:
            if name in paper.domains and (writers := known.intersection(p.id for p in paper.authors)):
                truths[DomainPair(None, name)][paper.id] = writers
    return dict(truths)


def _questions(
    split: Split, task: TaskName, pair: DomainPair, truths: dict[str, set[str]], most: int
) -> Iterator[Question]:
    """A checksum of the id chooses among too many: it needs no seed, and another program can repeat it."""
    papers = {paper.id: paper for paper in split.hidden} if task == "text" else {}
    for key in sorted(truths, key=lambda key: (zlib.crc32(key.encode()), key))[:most]:
        paper = papers.get(key)
        query = Query(
            author=None if paper else key,
            text=f"{paper.title} {paper.abstract}"[: limits.LONGEST_TEXT] if paper else None,
            source=pair.source,
            target=pair.target,
            members="home" if task == "new" else "any",
            include_coauthors=task == "all",
            top=DEPTH,
            reasons=False,
        )
        yield Question(key, query, frozenset(truths[key]))
