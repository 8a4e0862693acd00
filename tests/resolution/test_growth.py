"""Records that share a title are told apart without comparing every pair."""

import sys

import pytest

from interfield.resolution.bibliography import merge
from interfield.schema.records import Paper, Person, Reference

TITLE = "Knowledge networks as channels and conduits"
RARE = Person("Gerry Stahl")


def stranger(n):
    return Person("Al " + "".join(chr(97 + int(digit)) for digit in f"{n:05}").title())


RECORDS = {
    "DOIs": lambda n: Paper(TITLE, (RARE,), doi=f"10.1000/{n}", year=2000),
    "volumes": lambda n: Paper(TITLE, (RARE,), volume=str(n)),
    "pages": lambda n: Paper(TITLE, (RARE,), volume="1", page=str(n)),
    "co-authors": lambda n: Paper(TITLE, (RARE, stranger(n))),
    "one DOI": lambda n: Paper(TITLE, (RARE,), id=f"pubmed:{n}", doi="10.1000/1", aliases=("s2:1",)),
    "a common name": lambda n: Paper(TITLE, (Person("Wei Li"),), volume=str(n)),
    "namesakes' ids": lambda n: Paper(TITLE, (Person("Wei Li", f"a{n}"), stranger(n)), volume=str(n)),
    "references": lambda n: Paper(
        TITLE,
        (RARE,),
        doi=f"10.1000/{n}",
        year=2000,
        works_cited=(Reference("", f"10.2000/{n}", TITLE, 2000),),
    ),
    "two sources": lambda n: (
        Paper(TITLE, (RARE,), doi=f"10.1000/{n}") if n % 2 else Paper(TITLE, (RARE,), id=f"pubmed:{n}")
    ),
}


def calls(records):
    """The number of Python functions, comparisons among them, that merging calls, and its papers."""
    count, before = 0, sys.getprofile()

    def on_event(frame, event, _):
        nonlocal count
        count += event == "call"

    sys.setprofile(on_event)
    try:
        papers = merge(records).papers
    finally:
        sys.setprofile(before)
    return count, len(papers)


@pytest.mark.parametrize("kind", RECORDS)
def test_ten_times_the_records_take_ten_times_the_work(kind):
    (few, _), (many, papers) = (calls([*map(RECORDS[kind], range(count))]) for count in (40, 400))
    assert papers == (200 if kind == "two sources" else 400)
    assert many < 13 * few
