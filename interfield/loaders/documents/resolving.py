"""Which entries of a reference list the markers of a plain text mean."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from interfield.loaders.documents.extraction import Marker, Paragraph
from interfield.loaders.documents.markers import (
    BRACKETED,
    CONJUNCTIONS,
    DOUBTFUL_NUMBERS,
    KEYED,
    Named,
    named_in,
    numbers_in,
)
from interfield.loaders.documents.reference_entries import YEAR, byline, unglued
from interfield.schema.records import Reference
from interfield.text.folding import folded_words


class _Work(NamedTuple):
    place: int
    author: str
    names: list[str]
    """The words of all its authors' names."""
    text: str


class Authors:
    """A reference list, looked up by author and year."""

    def __init__(self, works: Sequence[Reference]) -> None:
        self._by_year: dict[str, list[_Work]] = defaultdict(list)
        for place, work in enumerate(works):
            text = unglued(work.text)
            known = _Work(
                place, _key(work.author), folded_words((work.author and byline(text)) or text), text
            )
            for year in {str(work.year), *re.findall(YEAR, text)}:
                self._by_year[year].append(known)
        self._years = [str(work.year) for work in works]

    def markers(self, paragraph: Paragraph) -> Iterator[Marker]:
        """One for each year of each citation."""
        for named in named_in(paragraph.text):
            start, places = self._resolved(named)
            if named.is_sure or any(places):
                yield from (Marker(paragraph, start, named.end, found) for found in places)

    def cited_in(self, marker: Marker) -> tuple[int, ...]:
        """The entries that a marker names, which was found by other means."""
        return tuple(work for found in self.markers(Paragraph(marker.printed)) for work in found.works)

    def _resolved(self, named: Named) -> tuple[int, list[tuple[int, ...]]]:
        """Where the names begin, and the entry for each year."""
        words = [re.sub("['’]s$", "", word) for _, word in named.words]
        for at in range(named.first_names):
            places = [self._entry(words[at:], named.has_others, year) for year in named.years]
            if any(places):
                return named.words[at][0], places
        return named.start, [() for _ in named.years]

    def _entry(self, words: list[str], has_others: bool, year: str) -> tuple[int, ...]:
        cited = folded_words(" ".join(word for word in words if word not in CONJUNCTIONS))
        works = self._by_year.get(year[:4], [])
        leading = {_key(" ".join(words[:length])) for length in range(1, 5)}
        # Where nothing parts the names, the first family name is one of the first few words.
        # An entry that begins with no name may have it anywhere.
        fitting = [work for work in works if work.author in leading] or [
            work for work in works if set(cited[:1]) & set(work.names[: 3 if work.author else None])
        ]
        fitting = [work for work in fitting if self._years[work.place] == year[:4]] or fitting
        whole = [work for work in fitting if set(cited) <= set(work.names)]
        fitting = whole or (fitting if len(fitting) == 1 and fitting[0].author in leading else [])
        if letter := year[4:]:
            lettered = [work for work in fitting if year in work.text]
            in_order = fitting[ord(letter) - ord("a") :][:1]
            fitting = lettered or [
                work for work in in_order if not re.search(rf"{year[:4]}[a-z]\b", work.text)
            ]
        fitting.sort(key=lambda work: len(work.names), reverse=has_others)
        return tuple(work.place for work in fitting[:1])


def markers_in(
    paragraphs: list[Paragraph], works: Sequence[Reference], labels: Sequence[str]
) -> list[Marker]:
    """The markers of the style that reaches the most entries.

    A text cites in one style, and what looks like another is an interval, an equation's number or a date.
    A list without numbers is counted.
    """
    places = {label or str(place + 1): place for place, label in enumerate(labels)}
    authors = Authors(works)
    styles = [
        [marker for paragraph in paragraphs for marker in _numbered(paragraph, BRACKETED, places)],
        [marker for paragraph in paragraphs for marker in authors.markers(paragraph)],
        [marker for paragraph in paragraphs for marker in _keyed(paragraph, places)],
    ]
    if max(map(_reach, styles)) < len(works) / 4:
        doubtful = [
            [m for p in paragraphs for m in _numbered(p, style, places)] for style in DOUBTFUL_NUMBERS
        ]
        styles += [markers for markers in doubtful if _reach(markers) >= len(works) / 2]
    return max(styles, key=lambda markers: (_reach(markers), len(markers)))


def _numbered(paragraph: Paragraph, style: re.Pattern[str], places: dict[str, int]) -> Iterator[Marker]:
    """A group of which only a part is in the list is two markers, so that the rest is reported."""
    for found in style.finditer(paragraph.text):
        numbers = list(dict.fromkeys(map(str, numbers_in(found[1]))))
        known = tuple(places[number] for number in numbers if number in places)
        if known:
            yield Marker(paragraph, *found.span(), known)
        if len(known) < len(numbers) and style is BRACKETED:
            yield Marker(paragraph, *found.span())


def _keyed(paragraph: Paragraph, places: dict[str, int]) -> Iterator[Marker]:
    """``[Knu84, LL+09]``."""
    for found in KEYED.finditer(paragraph.text):
        keys = [key for key in re.split("[,;]", found[1].replace(" ", "")) if not key.isdigit()]
        if known := tuple(places[key] for key in keys if key in places):
            yield Marker(paragraph, *found.span(), known)
        if any(key not in places and re.fullmatch(r"[A-Z][A-Za-z+]+\d\d[a-z]?", key) for key in keys):
            yield Marker(paragraph, *found.span())


def _reach(markers: list[Marker]) -> int:
    return len({work for marker in markers for work in marker.works})


def _key(name: str) -> str:
    return "".join(folded_words(name))
