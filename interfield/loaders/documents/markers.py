"""Citation markers as they are printed, and the entries of the reference list that they mean."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from interfield.loaders.documents.extraction import Marker, Paragraph
from interfield.loaders.documents.reference_entries import PARTICLE, WORD, YEAR, byline, unglued
from interfield.schema.records import Reference
from interfield.text.folding import folded_words

DASH = "[‐‑‒–—−-]"
CONJUNCTIONS = ("and", "&")
LONGEST_RANGE = 100

_LIST = rf"[1-9]\d{{0,2}}(?: ?(?:[,;]|{DASH}{{1,2}}|,? and) ?[1-9]\d{{0,2}})*"
_PAGES = rf"(?:, ?(?:pp?\.|[Cc]h(?:\.|apter)|[Ss]ec(?:\.|tion)|Theorem) ?[\d.]+|: ?\d+)(?:{DASH}\d+)?"
BRACKETED = re.compile(rf"\[ ?({_LIST} ?(?:\] ?{DASH} ?\[ ?{_LIST})?)(?:{_PAGES})? ?\]")
_RAISED = "[⁰¹²³⁴-⁹]+"
_AFTER_A_WORD = r"(?:(?<=[a-z)][.,;])(?<!Fig\.)|(?<=[a-z]{4}))"
DOUBTFUL_NUMBERS = (
    re.compile(rf"(?<=\s)(?<!Eq\. )(?<!quation )\((?:refs?\. )?({_LIST})\)"),
    re.compile(rf"{_AFTER_A_WORD}([1-9]\d{{0,2}}(?:(?:,|{DASH})\d{{1,3}})*)(?=[.,;]?(?:\s|$))"),
    re.compile(rf"(?:{_AFTER_A_WORD}|(?<=[A-Za-z]{{3}}))({_RAISED}(?:[,˒⁻–-]{_RAISED})*)"),
)
"""``(1, 2)``, and raised numbers, whether or not they have come down to the line."""
KEYED = re.compile(r"\[([^\[\]]{2,200})\]")

_LETTERED = rf"{YEAR}(?:[a-z](?:, ?[a-z])*\b)?"
_YEARS = re.compile(rf"{_LETTERED}(?:[,;] ?{_LETTERED})*(?!\w|{DASH}\d)({_PAGES})?")
_NAME = rf"(?:{PARTICLE} ){{0,2}}{WORD}"
_AUTHORS = re.compile(
    rf"(?<![\w'’-])({_NAME}(?:(?:,? (?:and|&) |, | ){_NAME}){{0,7}})"
    r"(,? et\.? ?al\b\.?| and (?:colleagues|co-?workers|others))?(?:['’]s?)? ?,? ?([(\[] ?)?$"
)
_NO_AUTHOR = re.compile(
    r"(?:Jan|Febr)uary|March|April|May|June|July|August|(?:Septem|Octo|Novem|Decem)ber|Spring|Summer|Autumn"
    r"|Fall|Winter|In|Since|From|Until|Table|Figure|[A-Z]+"
)
_LONGEST_BYLINE = 120


class Named(NamedTuple):
    """An author-year citation, as in ``Smith et al. (2007a, b)``. Its first words may be no names."""

    words: list[tuple[int, str]]
    """Each with its place."""
    has_others: bool
    years: list[str]
    end: int
    is_sure: bool
    """It is a citation even if no entry fits it."""

    @property
    def first_names(self) -> int:
        """How many words stand before an ``and``. The first author is among them."""
        return next((at for at, (_, word) in enumerate(self.words) if word in CONJUNCTIONS), len(self.words))

    @property
    def start(self) -> int:
        """Where the names begin, as far as can be told without a reference list."""
        return self.words[self.first_names - 1][0]


def numbers_in(text: str) -> list[int]:
    """``[1, 3-5]`` gives 1, 3, 4 and 5."""
    numbers: list[int] = []
    text = text.translate(str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-"))
    for first, last in re.findall(rf"(\d{{1,4}})(?:[\]\s]*{DASH}+[\[\s]*(\d{{1,4}}))?", text):
        is_range = last and 0 < int(last) - int(first) <= LONGEST_RANGE
        numbers += range(int(first), int(last) + 1) if is_range else map(int, filter(None, (first, last)))
    return numbers


def named_in(text: str) -> Iterator[Named]:
    """Each year, or run of years, that follows what may be names."""
    for years in _YEARS.finditer(text):
        authors = _AUTHORS.search(text, max(years.start() - _LONGEST_BYLINE, 0), years.start())
        if not authors:
            continue
        words = [(authors.start() + word.start(), word[0]) for word in re.finditer(r"[^\s,]+", authors[1])]
        is_closed = text[years.end() : years.end() + 2].strip().startswith((")", "]", ";"))
        is_sure = bool(authors[2]) or (is_closed and not _NO_AUTHOR.fullmatch(words[-1][1]))
        yield Named(
            words, bool(authors[2]), _years(years[0].removesuffix(years[1] or "")), years.end(), is_sure
        )


def _years(text: str) -> list[str]:
    """``2007a, b, 2009`` gives 2007a, 2007b and 2009."""
    years: list[str] = []
    for part in re.findall(r"\w+", text):
        years.append(part if part[0].isdigit() else years[-1][:4] + part)
    return years


class _Work(NamedTuple):
    place: int
    author: str
    names: list[str]
    """The words of all its authors' names."""
    text: str


class AuthorYearIndex:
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
    """Find the citation markers, in whichever style resolves the most entries of the reference list.

    A text cites in one style, and what looks like another is an interval, an equation's number or a date.
    """
    places = {label or str(place + 1): place for place, label in enumerate(labels)}
    authors = AuthorYearIndex(works)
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
    best = max(styles, key=lambda markers: (_reach(markers), len(markers)))
    return best if any(labels) or best is styles[1] else _before_a_miscount(best, works)


def _before_a_miscount(markers: list[Marker], works: Sequence[Reference]) -> list[Marker]:
    """A list without numbers is counted, so one entry that was split wrongly would shift all later ones.

    If the text's numbers do not end where the list does, those from a doubtful entry on lead nowhere.
    """
    cited = {number for marker in markers for number in numbers_in(marker.printed)}
    highest = max((number for number in cited if not cited.isdisjoint((number - 1, number - 2))), default=0)
    if highest > len(works):  # Some entry holds two.
        doubled = (at + 1 for at, work in enumerate(works) if len(re.findall(YEAR, work.text)) > 1)
        sure = next(doubled, 0)
    elif max(cited, default=0) < len(works):  # Some entry may be the rest of the one before it.
        sure = next(
            (at for at, work in enumerate(works) if not (work.author and work.year and work.title)),
            len(works),
        )
    else:
        return markers
    checked = []
    for marker in markers:
        known = tuple(work for work in marker.works if work < sure)
        checked += [marker._replace(works=known)] * bool(known)
        checked += [marker._replace(works=())] * (not known or known != marker.works)
    return checked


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
