"""Requests with several parts: how many of the first five people meet all of one, and is ``match`` true?

python benchmarks/several_needs.py NAME FILE...

The requests are drawn from the wordings of ``several_needs.toml`` and the needs of ``needs.tsv`` for the
corpus of that NAME. The settings of matching were chosen on them, so they flatter it.
"""

import csv
import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations
from pathlib import Path
from random import Random
from statistics import fmean
from typing import NamedTuple

import typer

from interfield import Answer, Query, train_on_files
from interfield.cli.terminal import print_table
from interfield.progress import silent
from interfield.workspace.operations.loading import bibliography_of

NAMED, DRAWN = 5, 30
WORDINGS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
Papers = list[tuple[str, list[str]]]
"""Each paper's text and its authors' ids."""


class Case(NamedTuple):
    kind: str
    text: str
    right: set[str]


def writers(papers: Papers, *patterns: str) -> Counter[str]:
    """Count each author's papers that match all the patterns."""
    for pattern in patterns:
        papers = [paper for paper in papers if re.search(pattern, paper[0], re.IGNORECASE)]
    return Counter(author for _, authors in papers for author in authors)


def cases(name: str, papers: Papers) -> Iterator[Case]:
    random = Random(0)
    with Path(__file__).with_name("needs.tsv").open(encoding="utf-8") as lines:
        needs = [need for need in csv.DictReader(lines, delimiter="\t") if need["corpus"] == name]
    experts = {need["term"]: set(writers(papers, need["pattern"])) for need in needs}

    def worded(kind: str, **parts: str) -> str:
        return str(random.choice(WORDINGS[kind]).format(**parts))

    for need in needs:
        own = random.choice([term for term in experts if term != need["term"]])
        yield Case("borrow", worded("borrow", own=own, a=need["plain"]), experts[need["term"]])
    pairs = [(a, b, experts[a] & experts[b]) for a, b in combinations(experts, 2)]
    random.shuffle(pairs)
    users = {term: set(writers(papers, re.escape(term.removesuffix("s")))) for term in experts}
    for a, b, right in [(a, b, right) for a, b, right in pairs if len(users[a] & users[b]) >= NAMED][:DRAWN]:
        yield Case("both", worded("both", a=a, b=b), right)
    unmet = [(a, b) for a, b, right in pairs if not right][: DRAWN // 2]
    for a, b in unmet + [(random.choice(list(experts)), subject) for subject in WORDINGS["foreign"]]:
        yield Case("nobody", worded("both", a=a, b=b), set())
    for a, wanted, b, unwanted in WORDINGS["unwanted"].get(name, []):
        on_it, on_both = writers(papers, wanted), writers(papers, wanted, unwanted)
        yield Case(
            "without", worded("without", a=a, b=b), {one for one in on_it if 2 * on_both[one] < on_it[one]}
        )


def figures(answered: Iterable[tuple[Case, Answer]]) -> list[list[object]]:
    found = defaultdict(list)
    for case, answer in answered:
        is_strong = answer.match == "strong"
        precision = len({person.id for person in answer.collaborators} & case.right) / NAMED
        if case.kind == "nobody":
            found["nobody, and not strong"].append(not is_strong)
        else:
            found[f"{case.kind}, P@{NAMED}"].append(precision)
            is_right = precision > 0.5
            found["right, and strong" if is_right else "wrong, and not strong"].append(is_strong == is_right)
    return [[measure, round(100 * fmean(values)), len(values)] for measure, values in sorted(found.items())]


def main(name: str, files: list[Path]) -> None:
    papers = [
        (" ".join([paper.title, paper.abstract, *paper.keywords]), [author.id for author in paper.authors])
        for paper in bibliography_of(files, silent).papers
    ]
    drawn = list(cases(name, papers))
    results = train_on_files(*files)(Query(text=case.text, top=NAMED, reasons=False) for case in drawn)
    answers = (result if isinstance(result, Answer) else result.answer for result in results)
    print_table("", ["Measure", "Percent", "Requests"], figures(zip(drawn, answers, strict=True)))


if __name__ == "__main__":
    typer.run(main)
