"""RIS, as reference managers and most databases write it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator

from interfield.io.files import File, Gauge
from interfield.loaders.parsing.addresses import institutions_in
from interfield.loaders.parsing.affiliations import under_a_name
from interfield.loaders.parsing.bylines import Byline, people_in_tags
from interfield.loaders.parsing.entries import Entry, Watched
from interfield.loaders.parsing.scopus_fields import (
    add_correspondence,
    scopus_id,
    scopus_references,
    times_cited,
)
from interfield.loaders.parsing.values import abstract_in, first_page, listed, plain, pubmed_ids, year_of
from interfield.loaders.parsing.wos_fields import wos_id
from interfield.schema.records import Paper
from interfield.text.names import family_first
from interfield.text.retractions import by_type

SHAPE = "RIS (TY  -, AU  -, TI  - ... ER  -)"
EXPORT_HINT = (
    "Include abstracts and keywords in the RIS export. It has no author ids:"
    " from Scopus prefer CSV, and from Web of Science plain text."
)

_START = re.compile(r"^[ \t\ufeff]*TY\s{1,3}[-–—]", re.MULTILINE)
_TAGGED = re.compile(r"[\s\ufeff]*([A-Z][A-Z\d])\s{1,3}[-–—](?:\s+(.*)|(?<=\s\s-)(.*))?")
_DOI = re.compile(r"(?:^|doi\.org/|doi: ?)(10\.\d{4,9}/\S+)", re.MULTILINE | re.IGNORECASE)
_WOS_CITED = re.compile(r"Times Cited[^:\n]*:\s*(\d{1,9})")
_PUBMED = re.compile(r"(?:\bPUBMED|\bPMID:?|pubmed\.ncbi\.nlm\.nih\.gov/|/pubmed/) ?(\d+)")
_NOTE = re.compile(
    r"\b(Correspondence Address|References|Funding \w+|CODEN|Conference \w+|Export Date)[ \d]*:"
)

Fields = list[tuple[str, list[str]]]
"""Each tag with its lines."""


def recognises(head: str) -> bool:
    return bool(_START.search(head))


def read(file: File) -> Iterator[Entry]:
    fields: Fields = []
    place, is_typed, gauge = "", False, Gauge()
    for number, line in enumerate(file.lines(gauge), 1):
        if not (tagged := _TAGGED.fullmatch(line.rstrip())):
            if fields and line.strip():
                fields[-1][1].append(line.strip())
            continue
        tag = "AU" if tagged[1] == "A1" else tagged[1]
        if (tag == "ER" and fields) or (tag == "TY" and is_typed):
            yield entry(place, fields)
            fields, is_typed = [], False
            gauge.reset()
        if fields or tag in ("TY", "AU", "TI", "T1"):
            place, is_typed = place if fields else f"line {number}", is_typed or tag == "TY"
            fields.append((tag, [tagged[2] or tagged[3] or ""]))
    if fields:
        raise file.error("the file is cut off: this record has no ER line. Export it again.", place)


def entry(place: str, fields: Fields) -> Entry:
    values: dict[str, list[str]] = defaultdict(list)
    for tag, lines in fields:
        if (value := "\n".join(lines)) not in ("", "NA"):
            values[tag].append(value)
    record = Watched({tag: "\n".join(each) for tag, each in values.items() if tag not in ("TY", "AU")})
    return Entry(place, _paper(record, values), unused=record.unused())


def _paper(record: Watched, values: dict[str, list[str]]) -> Paper:
    def every(*tags: str) -> str:
        return "\n".join(filter(None, [record[tag] for tag in tags]))

    def first(*tags: str) -> str:
        return next(iter([values[tag][0] for tag in tags if record[tag]]), "")

    _, *labelled = _NOTE.split(notes := every("N1"))
    note = defaultdict(str, zip(labelled[::2], labelled[1::2], strict=True))
    byline = Byline(people_in_tags(values["AU"]))
    _add_addresses(byline, every)
    add_correspondence(byline, note["Correspondence Address"])
    scopus, cited = scopus_id(every("UR")), _WOS_CITED.search(notes)
    pubmed = _PUBMED.search(every("C3", "AN", "UR", "N1"))
    return Paper(
        id=scopus or wos_id(every("AN")),
        title=plain(first("TI", "T1", "CT", "BT")),
        authors=tuple(byline.people),
        abstract=abstract_in(every("AB") or every("N2")),
        year=year_of(every("PY", "Y1", "DA")),
        venue=first("T2", "JF", "JO", "JA", "J2", "BT") or (first("C3") if scopus else ""),
        volume=first("VL"),
        page=first_page(first("SP", "C7")),
        doi=first("DO", "DI") or "".join(_DOI.findall(every("L3", "M3", "UR"))[:1]),
        cited_by=int(cited[1]) if cited else times_cited(notes),
        keywords=tuple(keyword.lstrip("*") for keyword in listed(every("KW"), r"[;\n]")),
        aliases=pubmed_ids(pubmed[1] if pubmed else first("C2") if scopus else ""),
        works_cited=scopus_references(note["References"]) if scopus else (),
        retraction=by_type(every("M3", "PT"), notes),
    )


def _add_addresses(byline: Byline, every: Callable[..., str]) -> None:
    """Ovid begins an address or an ORCID with its author's name. Others say nothing of whose it is."""
    for line in listed(every("M2"), "\n"):
        under_a_name(byline, line)
    shared = [line for line in listed(every("AD"), "\n") if not under_a_name(byline, line)]
    byline.share(list(map(institutions_in, shared)))
    for name, orcid in re.findall(r"^([^;\n]+); ORCID: ?(\S+)", every("AI"), re.MULTILINE):
        byline.give(byline.find(family_first(name)), orcid=orcid)
