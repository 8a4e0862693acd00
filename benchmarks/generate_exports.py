"""Exports of any size that are like real ones: abstracts, addresses, initials, namesakes and references.

python -m benchmarks.generate_exports FOLDER --papers 325000

They are Web of Science's plain text, a thousand records to a file. Labs, themes and words are those of
``generate.py``. There are 3.3 people for each paper, as in real exports of some thousands of papers. People
have no id, but for the few with an ORCID. Names and cited works follow Zipf's law.
"""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from string import ascii_uppercase

import numpy as np
import typer
from numpy.random import Generator

from benchmarks.generate import LAB, THEMES, spell, texts
from interfield.corpus.arrays import Indices

PEOPLE_A_PAPER, REFERENCES = 3.3, 40
TITLE_WORDS = 13
_A_FILE = 1_000
_AREAS = ["Agriculture", "Veterinary Sciences", "Computer Science", "Chemistry", "Business & Economics"]
_COUNTRIES = ["Italy", "Peoples R China", "India", "Germany", "Brazil", "France", "Kenya", "England"]
_FUNCTION_WORDS = ["the", "of", "and", "in", "was", "with", "to", "for"]
_KINDS = [
    *(f"{kind} {{}}" for kind in ("Univ", "Natl Inst")),
    *(f"{{}} {kind}" for kind in ("Univ", "Res Ctr")),
]
_ONLY_INITIALS, _WITH_ORCID, _LOADED = 0.3, 0.15, 0.05
"""The shares of papers with no full names, of people with an ORCID, and of references to loaded papers."""


def write(folder: Path, papers: int = 32_500, seed: int = 0, abstract_words: int = 210) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    records = _University(papers, np.random.default_rng(seed)).records(abstract_words)
    for first in range(0, papers, _A_FILE):
        content = (
            "FN Clarivate Analytics Web of Science\nVR 1.0\n" + "".join(islice(records, _A_FILE)) + "EF\n"
        )
        (folder / f"savedrecs-{first // _A_FILE}.txt").write_text(content, encoding="utf-8")


class _University:
    def __init__(self, papers: int, random: Generator) -> None:
        self._papers, self._random = papers, random
        people = round(papers * PEOPLE_A_PAPER)
        labs = people // LAB + 1
        self._teams = _teams(papers, people, random)
        self._themes = random.integers(len(_AREAS) * THEMES, size=labs)
        self._employers = _zipf(round(12 * papers**0.7), labs, random)
        self._families, self._given = _zipf(5 * people, people, random, 30), _zipf(5_000, people, random, 10)
        self._years = (2020 - np.abs(random.exponential(8, labs)).astype(int) % 40)[self._labs]
        self._years += random.integers(-3, 4, papers)

    @property
    def _labs(self) -> Indices:
        return np.array([team[0] for team in self._teams]) // LAB

    def records(self, abstract_words: int) -> Iterator[str]:
        themes = self._themes[self._labs]
        words = texts(themes, np.full(self._papers, TITLE_WORDS + abstract_words * 2 // 3), self._random)
        for paper, (team, text, theme) in enumerate(zip(self._teams, words, themes.tolist(), strict=True)):
            in_full = self._random.random() > _ONLY_INITIALS
            names = [self._name(person, in_full) for person in team]
            with_orcid = [pair for pair in zip(names, team, strict=True) if pair[1] % 100 < 100 * _WITH_ORCID]
            fields = {
                "AU": [self._name(person, in_full=False) for person in team],
                "AF": names,
                "TI": [" ".join(text[:TITLE_WORDS]).capitalize()],
                "SO": [f"JOURNAL OF {spell(theme // 2 + 100).upper()}"],
                "DE": ["; ".join(" ".join(text[at : at + 2]) for at in range(0, 10, 2))],
                "AB": [_prose(text[TITLE_WORDS:])],
                "C1": [f"[{name}] {self._address(person)}" for name, person in zip(names, team, strict=True)],
                "EM": [f"{spell(self._families[team[0]] + 100)}{team[0]}@{self._town(team[0]).lower()}.org"],
                "OI": ["; ".join(f"{name}/{_orcid(person)}" for name, person in with_orcid)],
                "CR": self._references(),
                "PY": [self._years[paper]],
                "VL": [paper % 97 + 1],
                "BP": [paper // 97 + 1],
                "DI": [f"10.5555/paper.{paper}"],
                "SC": [_AREAS[theme // THEMES]],
                "UT": [f"WOS:{paper:015}"],
            }
            lines = (f"{tag} " + "\n   ".join(map(str, values)) for tag, values in fields.items() if values)
            yield "\n".join(["PT J", *lines, "ER\n\n"])

    def _name(self, person: int, in_full: bool) -> str:
        given = self._given[person]
        name = ascii_uppercase[given % 26] + spell(given + 100).lstrip("bdfghjklmnprtvwz") * in_full
        return f"{spell(self._families[person] + 100).title()}, {name}"

    def _town(self, person: int) -> str:
        return spell(self._employers[person // LAB] + 5_000).title()

    def _address(self, person: int) -> str:
        employer, town = self._employers[person // LAB], self._town(person)
        department = f"Dept {spell(self._themes[person // LAB] + 100).title()}"
        return f"{_KINDS[employer % 4].format(town)}, {department}, {town}, {_COUNTRIES[employer % 7]}."

    def _references(self) -> list[str]:
        count = self._random.poisson(REFERENCES)
        loaded = self._random.integers(self._papers, size=self._random.binomial(count, _LOADED)).tolist()
        others = _zipf(10 * REFERENCES * self._papers, count - len(loaded), self._random, self._papers // 30)
        return [*map(self._cited_paper, loaded), *map(_cited_work, others.tolist())]

    def _cited_paper(self, paper: int) -> str:
        author, year = self._name(self._teams[paper][0], in_full=False).replace(",", ""), self._years[paper]
        return f"{author}, {year}, J LOADED, V{paper % 97 + 1}, P{paper // 97 + 1}, DOI 10.5555/paper.{paper}"


def _teams(papers: int, people: int, random: Generator) -> list[list[int]]:
    """Each person writes one paper with their neighbours. Its other authors are a lab's head, or anybody."""
    firsts = np.sort(random.choice(np.arange(1, people), papers - 1, replace=False))
    teams = []
    for own in np.split(np.arange(people), firsts):
        seniors = own[0] // LAB * LAB + random.geometric(0.5, random.poisson(1.7)) - 1
        guests = random.integers(people, size=random.poisson(0.4)) // LAB * LAB
        teams.append(list(dict.fromkeys(np.concatenate([own, seniors % people, guests]).tolist())))
    return [teams[paper] for paper in random.permutation(papers)]


def _zipf(kinds: int, size: int, random: Generator, flat: int = 1) -> Indices:
    """Draw ranks below ``kinds``. About the first ``flat`` are equally common."""
    return (flat * (1 + kinds / flat) ** random.random(size) - flat).astype(int)


def _prose(words: list[str]) -> str:
    """Every third word is a function word, and a sentence has 21 words."""
    pairs = [f"{words[at]} {_FUNCTION_WORDS[at % 7]} {words[at + 1]}" for at in range(0, len(words) - 1, 2)]
    return " ".join(" ".join(pairs[at : at + 7]).capitalize() + "." for at in range(0, len(pairs), 7))


def _cited_work(work: int) -> str:
    """Three in four have a DOI."""
    author = f"{spell(work * 31 % 200_003 + 100).title()} {ascii_uppercase[work % 26]}"
    place = f"J {spell(work % 3_001 + 100).upper()} SCI, V{work % 211 + 1}, P{work % 1_999 + 1}"
    doi = f", DOI 10.5555/j.{spell(work % 3_001)}.{work}" * bool(work % 4)
    return f"{author}, {2020 - work % 41}, {place}{doi}"


def _orcid(person: int) -> str:
    digits = f"{person:016}"
    return "-".join(digits[at : at + 4] for at in range(0, 16, 4))


if __name__ == "__main__":
    typer.run(write)
