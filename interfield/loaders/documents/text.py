"""An article as plain text, whether a paragraph is one line or is wrapped."""

import logging
import re
from collections.abc import Iterator
from itertools import takewhile

from interfield.io.files import File
from interfield.loaders.documents.extraction import Extraction, Marker, Paragraph, Tally, section_of
from interfield.loaders.documents.lines import Joiner, Line, lines_of
from interfield.loaders.documents.markers import markers_in
from interfield.loaders.documents.reference_entries import described
from interfield.loaders.documents.reference_lists import reference_list
from interfield.loaders.tidy import bare_doi
from interfield.schema.records import Paper

_log = logging.getLogger("interfield")

_USUAL_HEADING = re.compile(
    r"abstract|summary|introduction|background|related work|(?:materials? and )?methods?(?: and materials)?"
    r"|methodology|experimental procedures|experiments|results(?: and discussion)?|discussion|conclusions?"
    r"|acknowledge?ments?|appendix(?: \w)?|supporting information",
    re.IGNORECASE,
)
_NUMBERED_HEADING = re.compile(r"(\d{1,2})((?:\.\d{1,2})*)\.? ([A-Z].*)")
_MARKED_HEADING = re.compile(r"(#{1,6}) (.+)|[IVX]{1,4}\. ([A-Z\W]+)")
_NO_TITLE = re.compile(
    r"@|https?:|\bdoi\b|©|^(?:proceedings|arxiv|copyright|page|vol)\b|^\W*\d*\W*$", re.IGNORECASE
)
_UNFINISHED = re.compile(
    r"(?:[:,-]|\b(?:a|an|the|of|for|and|in|on|to|with|from|by|among|via|using))$", re.IGNORECASE
)
_LONGEST_HEADING = 15
_LONGEST_TITLE = 40
_SHORTEST_ABSTRACT = 50
_LONGEST_ABSTRACT = 500
"""All four in words."""


def read(file: File) -> Extraction:
    tally = Tally()
    tally.add_article(*article(file.text(), file.path.name))
    if not tally.papers[0].works_cited:
        _log.warning(
            "%s was read as plain text, and no reference list was found in it. Put a line that says"
            ' "References" above the list, and begin each entry on a new line.',
            file.path,
        )
    return tally.extraction(file, "text")


def article(text: str, name: str) -> tuple[Paper, list[Marker]]:
    """The paper with its reference list, and its markers. ``name`` stands in for a title."""
    lines = lines_of(text)
    join, listed = Joiner(lines), reference_list(lines)
    paragraphs = [*_paragraphs(lines[: listed.start], join), *_paragraphs(lines[listed.end :], join)]
    works = tuple(described(join(entry.lines).strip()) for entry in listed.entries)
    abstract = " ".join(one.text for one in paragraphs if one.section.lower().startswith("abstract"))
    abstract = abstract or _unheaded_abstract(paragraphs)
    front = [
        line.text
        for line in lines[: min(listed.start, 15)]
        if re.match(r"(?i)doi\b|https?://\S*doi", line.text)
    ]
    paper = Paper(
        title=_title(lines[: listed.start], join) or name,
        authors=(),
        abstract=abstract if len(abstract.split()) <= _LONGEST_ABSTRACT else "",
        doi=bare_doi(" ".join(front)),
        works_cited=works,
    )
    return paper, markers_in(paragraphs, works, [entry.label for entry in listed.entries])


def _unheaded_abstract(paragraphs: list[Paragraph]) -> str:
    """The one paragraph of prose above the first heading, but for a licence."""
    front = (one.text for one in takewhile(lambda one: not one.section, paragraphs))
    prose = [
        text
        for text in front
        if sum(map(str.islower, text.split())) > max(_SHORTEST_ABSTRACT, 0.6 * len(text.split()))
    ]
    prose = [text for text in prose if not re.search("©|Creative Commons", text)]
    return prose[0] if len(prose) == 1 and any(one.section for one in paragraphs) else ""


def _title(lines: list[Line], join: Joiner) -> str:
    """The first line that can be one, with those that plainly carry it on."""
    title: list[Line] = []
    for line in lines[:8]:
        if title and (title[-1].before_blank or not _carries_on(title, line)):
            break
        if title or not _NO_TITLE.search(line.text):
            title.append(line)
    text = join(title).strip("#* ")
    is_prose = len(text.split()) > _LONGEST_TITLE or text.endswith(".")
    return "" if is_prose or _USUAL_HEADING.fullmatch(text.lstrip("1. ")) else text


def _carries_on(title: list[Line], line: Line) -> bool:
    return bool(_UNFINISHED.search(title[-1].text)) or line.text[0].islower()


def _paragraphs(lines: list[Line], join: Joiner) -> Iterator[Paragraph]:
    outline = _Outline()
    held: list[Line] = []
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        section = outline.section
        is_heading = outline.takes(line, following, is_first=not held)
        if not is_heading and not (line.text.isdigit() and line.is_short):
            held.append(line)
            outline.has_text = True
        if held and (is_heading or _closes(line, following)):
            yield Paragraph(join(held), section)
            held = []


def _closes(line: Line, following: Line | None) -> bool:
    """A sentence that goes on after a gap was cut by a page or a formula."""
    if following is None:
        return True
    is_finished = line.text.rstrip('"”’)').endswith(tuple(".?!"))
    is_cut = line.text.endswith((",", ";", "-", "(", "et al.")) or (
        following.text[0].islower() and not is_finished
    )
    return not is_cut and (line.ends or (is_finished and following.indent > line.indent))


class _Outline:
    """The headings above the line that is being read."""

    def __init__(self) -> None:
        self._headings: list[str] = []
        self._chapter = 0
        self.has_text = False
        """Whether anything stands under the last heading."""

    @property
    def section(self) -> str:
        return section_of(self._headings)

    def takes(self, line: Line, following: Line | None, is_first: bool) -> bool:
        """Whether the line is a heading. If so, it is noted."""
        text = line.text.strip("*_:")
        if not text or len(text.split()) > _LONGEST_HEADING or re.search(r"\[\d|\d{4}[a-z]?\)|[,;=-]$", text):
            return False
        opens_prose = (
            following is not None and following.text[0].isupper() and len(following.text) > len(text)
        )
        numbered, marked = _NUMBERED_HEADING.fullmatch(text), _MARKED_HEADING.fullmatch(text)
        if marked:
            self._note(max(len(marked[1] or "") - 2, 0), marked[2] or marked[3])
        elif numbered and self._is_next(numbered, line):
            self._chapter = int(numbered[1])
            self._note(numbered[2].count("."), numbered[3])
        elif _USUAL_HEADING.fullmatch(text) and text[0].isupper() and line.ends:
            self._note(int(self._is_part_of_abstract(text)), text)
        elif is_first and line.ends and opens_prose and self._is_subheading(text):
            self._note(1, text)
        else:
            return False
        return True

    def _is_next(self, numbered: re.Match[str], line: Line) -> bool:
        """A footnote and an item of a list begin with a number too."""
        step = int(numbered[1]) - self._chapter
        is_in_turn = step in (0, 1) if numbered[2] else step in (1, 2)
        return is_in_turn and not line.text.endswith(".") and (line.ends or line.text.istitle())

    def _is_part_of_abstract(self, heading: str) -> bool:
        """A structured abstract begins with a heading of its own."""
        if self._headings[:1] not in (["Abstract"], ["ABSTRACT"]):
            return False
        if len(self._headings) == 1:
            return not self.has_text
        return not re.match(r"(?i)introduction|background", heading)

    def _is_subheading(self, text: str) -> bool:
        is_caption = re.match(r"(?:Fig|Table)", text) or text.endswith((".", ")"))
        return bool(self._headings) and not self._chapter and text[0].isupper() and not is_caption

    def _note(self, depth: int, heading: str) -> None:
        if self.section.lower().startswith("abstract: conclusion"):  # A structured abstract ends with them.
            depth = 0
        self._headings = [*self._headings[:depth], heading]
        self.has_text = False
