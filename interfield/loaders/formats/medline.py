"""PubMed's own text format, which it also saves as ``.nbib``."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from interfield.io.files import File, Gauge
from interfield.loaders.parsing.addresses import EMAIL, institutions_in
from interfield.loaders.parsing.affiliations import by_initials
from interfield.loaders.parsing.bylines import Byline
from interfield.loaders.parsing.entries import Entry
from interfield.loaders.parsing.values import abstract_in, first_page, plain, pubmed_ids, year_of
from interfield.loaders.tidy import keyword_fields
from interfield.schema.records import Institution, Paper
from interfield.text.names import family_first
from interfield.text.retractions import by_type

SHAPE = "PubMed's text format (PMID-, TI  -, FAU -)"
EXPORT_HINT = 'In PubMed, choose Save and the format "PubMed". It holds no references and no times cited.'

_START = re.compile(r"^PMID ?[-–—] *\d+ *$", re.MULTILINE)
_TAGGED = re.compile(r"\ufeff?([A-Z]{2,4})\s*[-–—](?:\s+(.*))?")
_NO_AUTHORS = {"CN", "FED", "ED", "FIR", "IR"}

_USED = {"PMID", "TI", "BTI", "TT", "AB", "OAB", "DP", "JT", "TA", "VI", "PG", "LID", "AID", "MH", "OT"}
_USED |= {"FAU", "AU", "AUID", "AD", "SO", "PT", "RIN", "ROF"}
_LINKS = {"RIN": "retracted", "ROF": "retraction"}
"""The tags "Retraction in" and "Retraction of", as publication types."""

_Fields = list[tuple[str, str]]


def recognises(head: str) -> bool:
    return bool(_START.search(head))


def read(file: File) -> Iterator[Entry]:
    had_source = False
    for place, fields, is_last in _records(file):
        tags = dict(fields)
        # An article ends with its SO line, and a book has none.
        if is_last and not {"SO", "BTI"} & tags.keys() and (had_source or "OWN" in tags):
            yield Entry(
                place, "the file is cut off before this record's SO line", len(_byline(fields).people)
            )
        else:
            yield Entry(place, _paper(fields), unused=[tag for tag in tags if tag not in _USED])
        had_source = "SO" in tags


def _records(file: File) -> Iterator[tuple[str, _Fields, bool]]:
    """Each record's place and fields, and whether the file ends with it."""
    wrapped: list[tuple[str, list[str]]] = []
    place, gauge = "", Gauge()
    for number, line in enumerate(file.lines(gauge), 1):
        tagged = _TAGGED.fullmatch(line.rstrip())
        if tagged and tagged[1] == "PMID":
            if wrapped:
                yield place, [(tag, " ".join(lines)) for tag, lines in wrapped], False
            wrapped, place = [("PMID", [tagged[2] or ""])], f"line {number}"
            gauge.reset()
        elif wrapped and tagged:
            wrapped.append((tagged[1], [tagged[2] or ""]))
        elif wrapped and line.strip():
            wrapped[-1][1].append(line.strip())
    if wrapped:
        yield place, [(tag, " ".join(lines)) for tag, lines in wrapped], True


def _paper(fields: _Fields) -> Paper:
    first = defaultdict(str, reversed(fields))
    ids = [value for tag, value in fields if tag in ("LID", "AID")]
    headings = [value.partition("/")[0].lstrip("*") for tag, value in fields if tag == "MH"]
    terms = [value.lstrip("*") for tag, value in fields if tag == "OT"]
    article_number = re.fullmatch(r"(e?\d+)(?: \[pii\])?", first["LID"])
    return Paper(
        id="".join(pubmed_ids(first["PMID"])),
        title=plain(first["TI"] or first["BTI"] or first["TT"]),
        authors=tuple(_byline(fields).people),
        abstract=abstract_in(first["AB"] or first["OAB"]),
        year=year_of(first["DP"]),
        venue=first["JT"] or first["TA"] or first["BTI"],
        volume=first["VI"],
        page=first_page(first["PG"]) or (article_number[1] if article_number else ""),
        doi=next((id for id in ids if id.endswith("[doi]")), "").removesuffix("[doi]"),
        **keyword_fields(terms, headings),
        retraction=by_type(*(value if tag == "PT" else _LINKS.get(tag, "") for tag, value in fields)),
    )


def _byline(fields: _Fields) -> Byline:
    """An address or an id follows its author. In older files the first author's address comes before all."""
    naming = "FAU" if "FAU" in dict(fields) else "AU"
    byline = Byline(family_first(value) for tag, value in fields if tag == naming)
    positions = iter(range(len(byline.people)))
    emails = Counter(email for _, value in fields if "@" in value for email in set(EMAIL.findall(value)))
    joint: dict[str, dict[int, tuple[Institution, ...]]] = {}
    author = 0 if byline.people else None
    for tag, value in fields:
        if tag == naming:
            author = next(positions, None)
        elif tag in _NO_AUTHORS:
            author = None
        elif tag == "AUID" and "orcid" in value.lower():
            byline.give(author, orcid=value)
        elif tag == "AD":
            if value not in joint:
                joint[value] = by_initials(value, byline.people)
                for position, places in joint[value].items():
                    byline.give(position, places)
            if not joint[value]:
                byline.give(author, institutions_in(value))
            for email in EMAIL.findall(value):
                # Publishers often repeat the corresponding author's e-mail in everyone's address.
                owner = byline.owner(email)
                byline.give(author if owner is None and emails[email] == 1 else owner, email=email)
    return byline
