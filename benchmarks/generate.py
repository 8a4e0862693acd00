"""A bibliography of any size, skewed as real ones are.

python -m benchmarks.generate FILE.jsonl.gz --papers 1900000

Authors stand in a row, domain after domain. Neighbours form a lab, which has a theme and writes mostly among
itself. Output has a Pareto tail, words follow Zipf's law, and one paper in 10,000 has hundreds of authors.
"""

import gzip
import json
from collections.abc import Iterator
from itertools import pairwise, product
from pathlib import Path
from typing import Any

import numpy as np
import typer
from numpy.random import Generator

from interfield.corpus.arrays import Indices

DOMAINS = {"Data": 0.3, "Medicine": 0.25, "Theory": 0.2, "Systems": 0.15, "Graphics": 0.1}
AUTHORS_A_PAPER = 1.4 / 1.9
TITLE_WORDS, ABSTRACT_WORDS = 7, 60
LAB, THEMES, _VENUES = 25, 100, 40
_SYLLABLES = ["".join(letters) for letters in product("bdfghjklmnprtvwz", "aiou")]


def generate(file: Path, papers: int = 100_000, abstracts: float = 0.1, seed: int = 0) -> None:
    """``abstracts`` is the share of papers that have one."""
    with gzip.open(file, "wt", compresslevel=1, encoding="utf-8") as stream:
        stream.writelines(json.dumps(record) + "\n" for record in records(papers, abstracts, seed))


def records(papers: int, abstracts: float, seed: int) -> Iterator[dict[str, Any]]:
    random = np.random.default_rng(seed)
    people = max(round(papers * AUTHORS_A_PAPER), len(DOMAINS))
    borders = (np.cumsum([0, *DOMAINS.values()]) * people).round().astype(int)
    teams = _teams(papers, borders, random)
    leads = np.array([team[0] for team in teams])
    domains = np.searchsorted(borders, leads, side="right") - 1
    themes = domains * THEMES + random.integers(THEMES, size=people // LAB + 1)[leads // LAB]
    # A lab is active for some years around its own, and more labs are recent.
    ages = random.exponential(8, people // LAB + 1)[leads // LAB] + random.normal(0, 3, papers)
    years = 2020 - np.abs(ages).astype(int) % 50
    venues = (themes + random.geometric(0.5, papers)) % _VENUES
    lengths = 2 + random.poisson(TITLE_WORDS - 2, papers)
    words = texts(themes, lengths + ABSTRACT_WORDS * (random.random(papers) < abstracts), random)
    names = list(DOMAINS)
    for paper, (team, text, cited) in enumerate(zip(teams, words, _citations(years, random), strict=True)):
        yield {
            "id": f"p{paper}",
            "title": " ".join(text[: lengths[paper]]).capitalize(),
            "abstract": " ".join(text[lengths[paper] :]),
            "year": int(years[paper]),
            "venue": f"{names[domains[paper]]} {venues[paper] + 1}",
            "domains": [names[domains[paper]]],
            "authors": [{"id": f"a{author}", "name": _name(author)} for author in dict.fromkeys(team)],
            "references": [f"p{other}" for other in cited],
        }


def _teams(papers: int, borders: Indices, random: Generator) -> list[list[int]]:
    """Everybody leads a paper. A co-author is from the lead's lab, else their domain, else anywhere."""
    people = borders[-1]
    output = np.concatenate([[0], np.cumsum(np.minimum(random.pareto(1.4, people), 150) + 0.01)])

    def between(low: Indices, high: Indices) -> Indices:
        return np.searchsorted(output, random.uniform(output[low], output[high]), side="right") - 1

    anyone = between(np.zeros(max(papers - people, 0), int), np.full(max(papers - people, 0), people))
    leads = random.permutation(np.concatenate([np.arange(people), anyone]))[:papers]
    others = random.negative_binomial(4, 2 / 3, papers)
    others[5_000::10_000] = random.integers(100, 1_000, len(others[5_000::10_000]))
    lead = np.repeat(leads, others)
    lab, domain = lead // LAB * LAB, np.searchsorted(borders, lead, side="right")
    reach = np.where(np.repeat(others, others) >= 100, 1, random.choice(3, len(lead), p=[0.8, 0.15, 0.05]))
    coauthors = between(
        np.choose(reach, [lab, borders[domain - 1], 0]),
        np.choose(reach, [np.minimum(lab + LAB, people), borders[domain], people]),
    )
    return [[first, *rest] for first, rest in zip(leads.tolist(), _split(coauthors, others), strict=True)]


def texts(themes: Indices, lengths: Indices, random: Generator) -> Iterator[list[str]]:
    """Half of the words are everybody's, and half the theme's. The vocabulary grows by Heaps's law."""
    size = int(25 * lengths.sum() ** 0.5)
    spellings = [spell(word) + "x" for word in range(size)]
    ranks = (size ** random.random(lengths.sum())).astype(int) - 1
    own = random.integers(size, size=len(DOMAINS) * THEMES)[np.repeat(themes, lengths)] + ranks // 8
    words = np.where(random.random(len(ranks)) < 0.5, ranks, own % size)
    return ([spellings[word] for word in text] for text in _split(words, lengths))


def _citations(years: Indices, random: Generator) -> Iterator[list[int]]:
    """Two a paper, to earlier ones, of which a few draw most."""
    order, counts = np.argsort(years, kind="stable"), random.poisson(2, len(years))
    fame = np.cumsum(np.minimum(random.pareto(1.2, len(years)), 1_000))
    earlier = np.repeat(fame[np.searchsorted(years[order], years)], counts)
    return _split(order[np.searchsorted(fame, random.uniform(0, earlier))], counts)


def _split(values: Indices, lengths: Indices) -> Iterator[list[int]]:
    return (values[start:end].tolist() for start, end in pairwise([0, *np.cumsum(lengths).tolist()]))


def _name(author: int) -> str:
    return f"{spell(author * 7 % 3_001)} {spell(author * 11 % 200_003)}".title()


def spell(number: int) -> str:
    rest, last = divmod(number, len(_SYLLABLES))
    return (spell(rest) if rest else "") + _SYLLABLES[last]


if __name__ == "__main__":
    typer.run(generate)
