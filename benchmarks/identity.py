"""How well people are told apart: pairwise F1 on a corpus whose author ids are taken away.

    python benchmarks/identity.py FILE

The settings were chosen on the names with an even checksum. The odd ones show how they carry over.
"""

import zlib
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

import typer

from interfield.cli.terminal import print_table
from interfield.io.files import File
from interfield.loaders.reading import read_file
from interfield.resolution.bibliography import merge
from interfield.schema.records import Paper, Person
from interfield.text.names import name_of


def initials(name: str) -> str:
    *given, family = name.split()
    return " ".join([*(f"{word[0]}." for word in given), family])


def pairs(keys: Iterable[object]) -> int:
    return sum(size * (size - 1) // 2 for size in Counter(keys).values())


def f1(labels: list[tuple[str, str]]) -> float:
    return 2 * pairs(labels) / (pairs(true for true, _ in labels) + pairs(found for _, found in labels))


def measure(papers: list[Paper], spell: Callable[[str], str]) -> list[str]:
    bare = [replace(paper, authors=tuple(Person(spell(a.name)) for a in paper.authors)) for paper in papers]
    merged = {paper.id: paper for paper in merge(bare).papers}
    slots = [
        (true.id, named.name, found.id, zlib.crc32(name_of(named).block.encode()) % 2)
        for paper, given in zip(papers, bare, strict=True)
        if len(merged[paper.id].authors) == len(paper.authors)
        for true, named, found in zip(paper.authors, given.authors, merged[paper.id].authors, strict=True)
    ]
    scores = (
        f1([(true, name) for true, name, _, _ in slots]),
        f1([(true, found) for true, _, found, _ in slots]),
        f1([(true, found) for true, _, found, odd in slots if odd]),
    )
    return [f"{score:.4f}" for score in scores]


def main(file: Path) -> None:
    papers = read_file(File(file)).source.records
    rows = [["Full names", *measure(papers, str)], ["Initials", *measure(papers, initials)]]
    print_table("", ["", "The bare string", "Interfield", "Odd names alone"], rows)


if __name__ == "__main__":
    typer.run(main)
