"""Each paper's domains: its own, else its source's subjects, else its venue's, else a discovered one.

Once all papers have been regrouped, only that counts.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from interfield.resolution.regrouping import fields_of
from interfield.schema.records import Bibliography, Corrections, Paper
from interfield.text.folding import title_key

_MOST_DOMAINS = 36
_FEWEST_PAPERS = 3
_LEAST_SHARE = 0.005
ON_DOMAINS = ("venue_domains", "discovered_domains", "domain_names", "regrouped", "vocabularies")
"""The corrections that only ``with_domains`` reads."""


def with_domains(bibliography: Bibliography, said: Corrections) -> Bibliography:
    """Give each paper its domains. Its other subjects become index terms."""
    assigner = _Assigner(bibliography.papers, said)
    return replace(bibliography, papers=list(map(assigner.classified, bibliography.papers)))


class _Assigner:
    def __init__(self, papers: Sequence[Paper], corrections: Corrections) -> None:
        self._corrections = corrections
        self._regrouped = fields_of(papers, corrections) if corrections.regrouped else None
        schemes: dict[str, list[Paper]] = defaultdict(list)
        for paper in papers:
            if paper.subjects and not paper.domains:
                schemes[paper.subjects[0].scheme].append(paper)
        self._by_subject: dict[str, list[str]] = {}
        for scheme, classified in schemes.items():
            self._by_subject |= _useful_subjects(scheme, classified)

    def classified(self, paper: Paper) -> Paper:
        keywords, own = self._keywords(paper), set(map(str.casefold, paper.own_keywords))
        indexed = tuple(word for word in keywords if word.casefold() not in own)
        return replace(
            paper, domains=self._domains(paper), keywords=keywords, index_terms=indexed, subjects=()
        )

    def _domains(self, paper: Paper) -> tuple[str, ...]:
        said = self._corrections
        found = said.discovered_domains
        names = (
            paper.domains
            or self._by_subject.get(paper.id)
            or said.venue_domains.get(title_key(paper.venue))
            or [found[id] for id in (paper.id, *paper.aliases) if id in found][:1]
        )
        if self._regrouped is not None:
            names = list(filter(None, [self._regrouped.get(paper.id)]))
        return tuple(sorted({said.domain_names.get(name, name) for name in names}))

    def _keywords(self, paper: Paper) -> tuple[str, ...]:
        """Return a paper's keywords and its subjects that are finer than its domains, without repeats."""
        if not (paper.keywords or paper.subjects):
            return ()
        chosen = self._by_subject.get(paper.id, ())
        depth = min((subject.depth for subject in paper.subjects if subject.name in chosen), default=0)
        words = [
            *paper.keywords,
            *(s.name for s in paper.subjects if s.depth > depth and s.name not in chosen),
        ]
        return tuple(sorted({word.casefold(): word for word in sorted(words)}.values()))


def _useful_subjects(scheme: str, papers: list[Paper]) -> dict[str, list[str]]:
    """For each paper, its subjects at the level that suits the corpus.

    A subject too small to learn from gives way to the broader one above it.
    """
    levels: dict[int, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for paper in papers:
        for subject in paper.subjects:
            if subject.scheme == scheme:
                levels[subject.depth][paper.id].append(subject.name)
    wanted = min(max(math.sqrt(len(papers)) / 3, 3), 12)
    best = min(sorted(levels), key=lambda depth: abs(math.log(_variety(levels[depth]) / wanted)))
    least = max(min(_FEWEST_PAPERS, len(papers) // 10), _LEAST_SHARE * len(papers))
    placed: dict[str, list[str]] = {}
    for depth in sorted((depth for depth in levels if depth <= best), reverse=True):
        rest = {id: names for id, names in levels[depth].items() if id not in placed}
        sizes = Counter(sorted(name for names in rest.values() for name in names))
        useful = {name for name, size in sizes.most_common(_MOST_DOMAINS) if size >= least}
        placed |= {id: kept for id, names in rest.items() if (kept := [n for n in names if n in useful])}
    return placed


def _variety(subjects: dict[str, list[str]]) -> float:
    """How many subjects of equal size would be as varied: the exponential of the entropy."""
    sizes = Counter(name for names in subjects.values() for name in names)
    return math.exp(
        -math.fsum(size / sizes.total() * math.log(size / sizes.total()) for size in sizes.values())
    )
