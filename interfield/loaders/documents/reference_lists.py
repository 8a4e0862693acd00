"""Where the reference list of a plain text is, and where each of its entries begins."""

import re
from dataclasses import dataclass, field

from interfield.loaders.documents.lines import Line
from interfield.loaders.documents.reference_entries import (
    CAPITAL,
    PARTICLE,
    YEAR,
    byline,
    first_author,
    unglued,
)

_HEADING = re.compile(
    r"[#*_\s]*(?:[\dIVX]+\.? ?)?(?:r ?eferences?(?: cited| list| and notes)?|bibliograph(?:y|ie)|bibliografía"
    r"|(?:literature|works) cited|cited (?:literature|references)|literatur(?:e|verzeichnis)?|références"
    r"|refer[eê]ncias|notes and references)[*_:.\s]*",
    re.IGNORECASE,
)
_OTHER_PART = re.compile(
    r"[#\s]*(?:[A-Z]\.? )?"
    r"(?:appendi|supplement|supporting inf|acknowledg|figure|fig\.|table\b|decision letter)",
    re.IGNORECASE,
)
_NUMBERED = [
    re.compile(rf"{label}\s*(?=[^\W\d]|[\"“‘'(]|$)")
    for label in (r"\[ ?(\d[\d ]{0,3})\]\.?", r"\((\d{1,4})\)", r"(\d{1,4}) ?[.)]", r"(\d{1,4})(?![a-z])")
]
_KEYED = re.compile(r"\[([^\W\d][^\[\]]{1,30})\]\s*")
_CITES = re.compile(
    rf"[a-z] \([^()]*[a-z.],? {YEAR}[a-z]?[;)]|[a-z] \w+ et al\.,? \(?{YEAR}|[a-z] \[\d+[\],]"
)
_LONGEST_ENTRY = 1_200
_LONGEST_INTERRUPTION = 400
"""Characters between two entries, such as a page's number and its running head."""
_MOST_SKIPPED = 3
"""Numbers in a row that may be missing or unreadable."""
_NEXT_LINES = 8
_FEWEST_WITHOUT_HEADING = 3
_MOST_HEADINGS = 50
"""Each may be followed to the end of the text, so only the last are tried."""


@dataclass
class ListedReference:
    label: str
    lines: list[Line]

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)


@dataclass
class ReferenceList:
    """The entries, and the lines of the text that they take up."""

    start: int
    end: int
    entries: list[ListedReference] = field(default_factory=list)


def reference_list(lines: list[Line]) -> ReferenceList:
    """The longest list under a fitting heading, or else the longest run of what reads like entries."""
    headings = [at for at, line in enumerate(lines) if _HEADING.fullmatch(line.text)]
    headed = [_list_at(lines, at + 1) for at in headings[-_MOST_HEADINGS:]]
    lists = [ReferenceList(one.start - 1, one.end, one.entries) for one in headed if one.entries]
    at = len(lines) if lists else 0
    while at < len(lines):
        run = _list_at(lines, at) if _may_open(lines, at) else ReferenceList(at, at)
        named = sum(_is_named(entry.text) and _is_dated(entry.text) for entry in run.entries)
        if named >= max(_FEWEST_WITHOUT_HEADING, len(run.entries) / 2):
            lists.append(run)
        at = max(run.end, at + 1) if named >= _FEWEST_WITHOUT_HEADING else at + 1
    return max(
        reversed(lists), key=lambda one: len(one.entries), default=ReferenceList(len(lines), len(lines))
    )


def _may_open(lines: list[Line], at: int) -> bool:
    text = _ahead(lines, at)
    if style := _style(text):
        return _is_named(style.sub("", _ahead(lines, at) + " " + _ahead(lines, at + 1), count=1))
    return _is_named(text) and _is_dated(text) and len(byline(unglued(text))) > 0 and not _CITES.search(text)


def _style(first: str) -> re.Pattern[str] | None:
    """How the entries are labelled, going by the first."""
    numbered = (style for style in _NUMBERED if (found := style.match(first)) and found[1].strip() == "1")
    return next(numbered, _KEYED if _KEYED.match(first) else None)


def _list_at(lines: list[Line], start: int) -> ReferenceList:
    found = ReferenceList(start, start)
    entries = found.entries
    style = None
    for at in range(start, len(lines)):
        line = lines[at]
        between = lines[found.end : at]
        if sum(len(one.text) for one in between) > _LONGEST_INTERRUPTION:
            break
        style = style if entries else _style(line.text)
        if (
            style
            and (label := style.match(line.text))
            and _follows(label, entries, lines[at + 1 : at + _NEXT_LINES])
        ):
            if entries:
                entries[-1].lines += [one for one in between if not one.text.isdigit()]
            entries.append(
                ListedReference(label[1].replace(" ", ""), [line._replace(text=line.text[label.end() :])])
            )
        elif not style and _OTHER_PART.match(line.text) and lines[at - 1].ends:
            break
        elif not style and _begins(lines, at, entries[-1] if entries and not between else None):
            entries.append(ListedReference("", [line]))
        elif entries and not between and _continues(entries[-1], line):
            entries[-1].lines.append(line)
        else:
            continue
        found.end = at + 1
    return found


def _follows(label: re.Match[str], entries: list[ListedReference], later: list[Line]) -> bool:
    """A wrapped line may begin with a page or a volume. It is no label if the number that is due follows."""
    number = label[1].replace(" ", "")
    if not (number.isdigit() and entries):
        return True
    due = int(entries[-1].label) + 1
    coming = (found[1].strip() for line in later if (found := label.re.match(line.text)))
    return int(number) == due or (0 < int(number) - due <= _MOST_SKIPPED and str(due) not in coming)


def _continues(entry: ListedReference, line: Line) -> bool:
    last = entry.lines[-1]
    if len(entry.text) > 3 * _LONGEST_ENTRY or (_OTHER_PART.match(line.text) and last.text.endswith(".")):
        return False
    is_open = not last.text or last.text.endswith((",", "-", " and")) or line.text[0].islower()
    return not last.ends or is_open or line.indent > entry.lines[0].indent


def _begins(lines: list[Line], at: int, current: ListedReference | None) -> bool:
    """Whether a line begins an entry in a list without labels."""
    text = unglued(_ahead(lines, at))
    if not re.match(rf"{CAPITAL}|{PARTICLE}\b|[—_-]{{2}}|[\"“]|[a-z]+[A-Z'’]", text):
        return False
    if (
        current is None
        or current.lines[-1].before_blank
        or (lines[at - 1].is_short and not _runs_on(current))
    ):
        if byline(text) and (_is_dated(text) or current) and not _CITES.search(text):
            return True
        return _is_dated(text) and len(text) < _LONGEST_ENTRY and not _CITES.search(text)
    if lines[at].indent != current.lines[0].indent or _runs_on(current) or not _is_dated(current.text):
        return False
    if len(current.lines) > 1 and current.lines[1].indent > current.lines[0].indent:
        return True
    names = byline(text)
    crosses_a_stop = (
        lines[at].text.endswith(".") and len(names) > len(lines[at].text) and _ends_a_word(lines[at])
    )
    return bool(names) and _is_dated(text) and not crosses_a_stop and _is_alike(text, unglued(current.text))


def _is_alike(text: str, other: str) -> bool:
    """Where one entry has its year straight after its names, the next has too."""
    early, other_early = (bool(re.match(rf"[(\[]?{YEAR}", one[len(byline(one)) :])) for one in (text, other))
    return early or (not other_early and _is_named(text))


def _ends_a_word(line: Line) -> bool:
    """``Ottawa, Canada.`` may look like the start of the next entry's names, and ``Smith, R.`` is one."""
    return bool(re.search(r"(?:\w{3}|, [A-Z]{2})\.$", line.text)) and line.is_short


def _runs_on(entry: ListedReference) -> bool:
    return entry.text.endswith((",", "-", " and", " &", " In", " In:", " in"))


def _ahead(lines: list[Line], at: int) -> str:
    """The text from a line to the end of its paragraph, or as much as an entry can be."""
    text = ""
    for line in lines[at : at + 40]:
        text += line.text[:-1] if line.text.endswith("-") else line.text + " "
        if (line.ends and not line.text.endswith((",", "-"))) or len(text) > _LONGEST_ENTRY:
            break
    return text.strip()[: 3 * _LONGEST_ENTRY]


def _is_named(text: str) -> bool:
    return bool(first_author(unglued(text)))


def _is_dated(text: str) -> bool:
    return bool(re.search(rf"{YEAR}|\b(?:[Ii]n press|n\.d\.|[Ff]orthcoming|[Tt]o appear)", unglued(text)))
