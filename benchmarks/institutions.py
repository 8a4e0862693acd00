"""How well institutions are told apart: real addresses are loaded as RIS, and scored by their ROR ids.

    python benchmarks/institutions.py FILE

FILE is a table with the columns ``address`` and ``ror``. Each address gets a paper and an author of its own,
so only names and places join them. The rules were written for the ids with an even checksum. The odd ones
show how they carry over.
"""

import csv
import zlib
from collections import defaultdict
from itertools import combinations
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import typer

from interfield.cli.terminal import print_table
from interfield.io.files import File
from interfield.loaders.reading import read_file
from interfield.resolution.bibliography import merge

HALVES = {"even": (0,), "odd": (1,), "all": (0, 1)}


def institutions_of(addresses: list[str]) -> list[set[str]]:
    """Return the ids of the institutions that each address is given."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "addresses.ris")
        with path.open("w", encoding="utf-8") as file:
            for number, address in enumerate(addresses):
                name = "".join(chr(ord("a") + int(digit)) for digit in f"{number:05}")
                file.write(f"TY  - JOUR\nTI  - {number}\nAU  - X{name}, Ann\nDO  - 10.1000/{number}\n")
                file.write(f"AD  - {' '.join(address.split())}\nER  - \n")
        papers = merge(read_file(File(path)).source.records).papers
    found = {int(paper.title): {at.id for at in paper.authors[0].institutions} for paper in papers}
    return [found[number] for number in range(len(addresses))]


def pairs_within(groups: list[set[str]]) -> dict[str, set[tuple[int, int]]]:
    members = defaultdict(list)
    for number, ids in enumerate(groups):
        for id in ids:
            members[id].append(number)
    return {id: set(combinations(numbers, 2)) for id, numbers in members.items()}


def main(file: Path) -> None:
    with file.open(encoding="utf-8", newline="") as lines:
        rows = [(row["address"], row["ror"].rpartition("/")[2]) for row in csv.DictReader(lines)]
    joined = set().union(*pairs_within(institutions_of([address for address, _ in rows])).values())
    true = {ror: pairs for ror, pairs in pairs_within([{ror} for _, ror in rows]).items() if pairs}
    table = []
    for half, remainders in HALVES.items():
        ours = {ror for _, ror in rows if zlib.crc32(ror.encode()) % 2 in remainders}
        right = [rows[a][1] == rows[b][1] for a, b in joined if ours & {rows[a][1], rows[b][1]}]
        found = [(len(pairs & joined), len(pairs)) for ror, pairs in true.items() if ror in ours]
        shares = (
            mean(right),
            mean(a / b for a, b in found),
            sum(a for a, _ in found) / sum(b for _, b in found),
        )
        table.append([half, str(len(found)), *(f"{share:.3f}" for share in shares)])
    print_table(
        "", ["Ids", "With several addresses", "Precision", "Mean recall", "Recall of all pairs"], table
    )


if __name__ == "__main__":
    typer.run(main)
