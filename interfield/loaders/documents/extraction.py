"""What the document readers share: paragraphs, citation markers, and the context around each marker."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from interfield.io.files import File
from interfield.loaders.tidy import clean, excess, tidy
from interfield.schema.records import MARK, Mention, Page, Paper, Source

Span = tuple[int, int]

WORDS = 50
_REACH = 100 * WORDS
"""Characters in which to look for the words, so that a text with no paragraphs is read as fast."""
_WITHIN_A_GROUP = re.compile(r"[\s,;‐‑‒–—−-]*|\s*\][\s,;‐‑‒–—−-]*\[\s*")
_BRACKETS = (("[", "]"), ("(", ")"))


def window(text: str, start: int, end: int) -> str:
    """Return up to ``WORDS`` words on each side of a span, with the mark in the span's place."""
    before, after = _unmarked(text[max(start - _REACH, 0) : start]), _unmarked(text[end : end + _REACH])
    left = " ".join(before.split()[-WORDS:]) + (" " if _parts(before[-1:]) else "")
    right = (" " if _parts(after[:1]) else "") + " ".join(after.split()[:WORDS])
    return clean(left + MARK + right)


def groups(text: str, spans: Iterable[Span]) -> dict[Span, Span]:
    """Map each marker's span to that of its whole group, such as ``[1, 3]``, with the brackets."""
    runs: list[list[Span]] = []
    for span in sorted(spans):
        if runs and _WITHIN_A_GROUP.fullmatch(text[runs[-1][-1][1] : span[0]]):
            runs[-1].append(span)
        else:
            runs.append([span])
    return {
        span: whole for run in runs for whole in [_bracketed(text, run[0][0], run[-1][1])] for span in run
    }


def _bracketed(text: str, start: int, end: int) -> Span:
    """Markup may leave both brackets outside a marker, or only one."""
    for opening, closing in _BRACKETS:
        before, after = text[max(start - 40, 0) : start], text[end : end + 40]
        wider_start = start - (len(before) - len(before.rstrip())) - 1
        wider_end = end + (len(after) - len(after.lstrip())) + 1
        opens, closes = before.rstrip().endswith(opening), after.lstrip().startswith(closing)
        left_open = text.count(opening, start, end) - text.count(closing, start, end)
        if opens and (left_open < 0 or (closes and not left_open)):
            start = wider_start
        if closes and (left_open > 0 or (opens and not left_open)):
            end = wider_end
    return start, end


def _parts(neighbour: str) -> bool:
    """A raised number touches its word, and the mark should not."""
    return neighbour.isspace() or neighbour.isalnum()


def _unmarked(text: str) -> str:
    return re.sub(r"(?<!\[)\[{2,}link\]{2,}", "[link]", text)


@dataclass(frozen=True)
class Extraction:
    """One file's papers or pages, with their links."""

    source: Source
    format: str
    markers: int
    """How many were found, resolved or not."""
    unresolved: list[str]
    """Each marker, as printed, that leads to no entry of the reference list."""


class Paragraph:
    """The stretch of text that a context stays within."""

    def __init__(self, text: str = "", section: str = "") -> None:
        self.section = section
        self.length = len(text)
        self._pieces = [text]

    def write(self, text: str) -> None:
        self._pieces.append(text)
        self.length += len(text)

    @property
    def text(self) -> str:
        if len(self._pieces) > 1:
            self._pieces = ["".join(self._pieces)]
        return self._pieces[0]


class Marker(NamedTuple):
    """A citation as it stands in a paragraph."""

    paragraph: Paragraph
    start: int
    end: int
    works: tuple[int, ...] = ()
    """The places in the reference list of what it cites."""

    @property
    def printed(self) -> str:
        """With the bracket that closes it, where it ends inside one as ``Smith (2007`` does."""
        text = self.paragraph.text[self.start : self.end]
        is_open = text.count("(") > text.count(")") and self.paragraph.text.startswith(")", self.end)
        return clean(text + ")" if is_open else text)


@dataclass
class Tally:
    """Collects one file's papers, pages and counts of markers as they are read."""

    papers: list[Paper] = field(default_factory=list)
    pages: list[Page] = field(default_factory=list)
    markers: int = 0
    unresolved: list[str] = field(default_factory=list)

    def add_article(self, paper: Paper, markers: Sequence[Marker]) -> None:
        """Keep the paper, with a mention on each cited work for each marker that leads to it."""
        mentions: list[list[Mention]] = [[] for _ in paper.works_cited]
        for marker, mention in zip(markers, _mentions(markers), strict=True):
            for work in marker.works:
                mentions[work].append(mention)
        works = (replace(w, mentions=tuple(m)) for w, m in zip(paper.works_cited, mentions, strict=True))
        self.papers.append(tidy(replace(paper, works_cited=tuple(works))))
        self.markers += len(markers)
        self.unresolved += [marker.printed or "(an empty marker)" for marker in markers if not marker.works]

    def extraction(self, file: File, format: str) -> Extraction:
        for number, paper in enumerate(self.papers, 1):
            if cause := excess(paper):
                raise file.error(f"{cause}. Mend the article, or remove it.", f"article {number}")
        source = Source(file.digest(), file.path.name, self.papers, self.pages)
        return Extraction(source, format, self.markers, self.unresolved)


def section_of(headings: Iterable[str]) -> str:
    """``Methods: Animals``, from the headings above a paragraph, the outermost first."""
    return ": ".join([heading for heading in map(clean, headings) if heading][:2])


def _mentions(markers: Sequence[Marker]) -> list[Mention]:
    spans: dict[Paragraph, list[tuple[int, int]]] = {}
    for marker in markers:
        spans.setdefault(marker.paragraph, []).append((marker.start, marker.end))
    grouped = {paragraph: groups(paragraph.text, found) for paragraph, found in spans.items()}
    return [
        Mention(window(paragraph.text, *grouped[paragraph][start, end]), paragraph.section)
        for paragraph, start, end, _ in markers
    ]
