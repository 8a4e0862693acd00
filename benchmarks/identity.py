"""How well people are told apart, on real papers whose authors' ids are hidden and then used as the truth.

    python benchmarks/identity.py FILE... [--initials SHARE]...

A pair is two authorships that have an id. Precision is the share of the joined pairs that are one person's,
and recall the share of one person's pairs that are joined. The fields are the papers' own domains, or else
the files' names up to a hyphen. The weights were chosen on the names with an even checksum.
"""

import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from interfield.cli.terminal import print_table
from interfield.io.files import File
from interfield.loaders.reading import read_file
from interfield.resolution.bibliography import merge
from interfield.resolution.disjoint_sets import Groups
from interfield.resolution.records import ids_of, own_id
from interfield.schema.records import Paper, Person
from interfield.text.names import name_of


class Slot(NamedTuple):
    """One authorship that has an id."""

    true: int
    found: str
    field: str
    is_held_out: bool


def checksum(text: str) -> int:
    return zlib.crc32(text.encode())


def disguised(person: Person, to_initials: bool) -> Person:
    family = person.family or person.name.split()[-1]
    given = person.name.rpartition(family)[0].split()
    name = " ".join([*(f"{word[0]}." for word in given), family]) if to_initials else person.name
    return Person(name, family=person.family, email=person.email, institutions=person.institutions)


def slots(records: list[tuple[str, Paper]], share: float) -> Iterator[Slot]:
    """Cut the names on a share of the records to initials, as one database would, and merge without ids."""
    hidden = [
        replace(
            paper,
            authors=tuple(disguised(one, checksum(paper.title) % 100 < 100 * share) for one in paper.authors),
        )
        for _, paper in records
    ]
    merged = {id: paper for paper in merge(hidden).papers for id in (paper.id, *paper.aliases)}
    known = [
        (true, found.id, field)
        for (field, paper), bare in zip(records, hidden, strict=True)
        if len(team := merged[own_id(bare)].authors) == len(paper.authors)
        for true, found in zip(paper.authors, team, strict=True)
        if ids_of([true])
    ]
    people = Groups({} for _ in known)
    # An export now and then gives a co-author's id, so the truth is an id together with a family name.
    people.join_by(
        ((id, "" if true.id else name_of(true).family[-1]), at)
        for at, (true, _, _) in enumerate(known)
        for id in ids_of([true])
    )
    for at, (true, found, field) in enumerate(known):
        yield Slot(people.of(at), found, field, bool(checksum(name_of(disguised(true, True)).block) % 2))


def pairs(keys: Iterable[object]) -> int:
    return sum(size * (size - 1) // 2 for size in Counter(keys).values())


def scores(known: list[Slot]) -> list[str]:
    right, joined = pairs((s.true, s.found) for s in known), pairs(s.found for s in known)
    true = pairs(s.true for s in known)
    right_across = right - pairs((s.true, s.found, s.field) for s in known)
    joined_across = joined - pairs((s.found, s.field) for s in known)
    true_across = true - pairs((s.true, s.field) for s in known)
    ratios = (right / joined, right / true, 2 * right / (joined + true))
    return [
        *(f"{ratio:.3f}" for ratio in ratios),
        f"{right_across:,} of {joined_across:,}",
        f"{true_across:,}",
    ]


def main(
    files: list[Path],
    initials: Annotated[list[float] | None, typer.Option(help="The share to cut to initials.")] = None,
) -> None:
    records = [
        ("; ".join(paper.domains) or file.name.partition("-")[0], paper)
        for file in files
        for paper in read_file(File(file)).source.records
    ]
    rows = []
    for share in initials or [0, 0.5, 1]:
        known = list(slots(records, share))
        rows.append([f"{share:.0%}", "all", *scores(known)])
        rows.append(["", "held out", *scores([slot for slot in known if slot.is_held_out])])
    headings = ["Initials", "Names", "Precision", "Recall", "F1", "Right across fields", "True across fields"]
    print_table("", headings, rows)


if __name__ == "__main__":
    typer.run(main)
