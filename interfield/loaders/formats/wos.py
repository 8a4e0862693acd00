"""Web of Science: tagged plain text, and the tables with two-letter or spelt-out column names."""

import re
from collections.abc import Iterator

from interfield.io.files import File, Gauge
from interfield.loaders.parsing import tables
from interfield.loaders.parsing.entries import Entry
from interfield.loaders.parsing.wos_fields import wos_paper
from interfield.schema.records import Paper

SHAPE = "Web of Science's plain text (PT, AU, TI ... ER), tab-delimited or Excel export"
EXPORT_HINT = 'In Web of Science, export a plain text file with "Full Record and Cited References".'

_START = re.compile(r"^\ufeff?(?:FN .*\n+VR |PT \w+ *\n+[A-Z][A-Z\d] )", re.MULTILINE)
_TAGGED = re.compile(r"\ufeff?([A-Z][A-Z\d])(?:\s+(.*))?")
_ONE_A_LINE = {"AU", "AF", "BA", "BF", "C1", "CR"}
_COLUMNS = {
    "AU": ("Authors",),
    "AF": ("Author Full Names",),
    "BA": ("Book Authors",),
    "BF": ("Book Author Full Names",),
    "TI": ("Article Title",),
    "SO": ("Source Title",),
    "DT": ("Document Type",),
    "DE": ("Author Keywords",),
    "ID": ("Keywords Plus",),
    "AB": ("Abstract",),
    "C1": ("Addresses",),
    "RP": ("Reprint Addresses",),
    "EM": ("Email Addresses",),
    "RI": ("Researcher Ids",),
    "OI": ("ORCIDs",),
    "CR": ("Cited References",),
    "TC": ("Times Cited, WoS Core",),
    "Z9": ("Times Cited, All Databases",),
    "PY": ("Publication Year",),
    "EA": ("Early Access Date",),
    "VL": ("Volume",),
    "BP": ("Start Page",),
    "AR": ("Article Number",),
    "DI": ("DOI",),
    "WC": ("WoS Categories",),
    "SC": ("Research Areas",),
    "PM": ("Pubmed Id",),
    "UT": ("UT (Unique WOS ID)", "UT (Unique ID)"),
}


def recognises(head: str) -> bool:
    return bool(_START.search(head)) or tables.has_header(head, _fits)


def read(file: File) -> Iterator[Entry]:
    if tables.has_header(file.head(), _fits):
        return (row.entry(_paper) for row in tables.rows(file, _fits))
    return _tagged(file)


def _fits(header: tables.Header) -> bool:
    if header.has("Article Title"):
        return header.has(*_COLUMNS["UT"], "Author Full Names", "Times Cited, WoS Core")
    return header.has("TI") and header.has("AU", "AF")


def _paper(row: tables.Row) -> Paper:
    return wos_paper({tag: row.get(*names, tag) for tag, names in _COLUMNS.items()})


def _tagged(file: File) -> Iterator[Entry]:
    record: dict[str, list[str]] = {}
    tag, place, gauge = "", "", Gauge()
    for number, line in enumerate(file.lines(gauge), 1):
        if not (tagged := _TAGGED.fullmatch(line.rstrip())):
            if record and line.strip():
                record[tag].append(line.strip())
            continue
        tag = tagged[1]
        if record and tag in ("ER", "PT"):
            joined = {key: ("; " if key in _ONE_A_LINE else " ").join(lines) for key, lines in record.items()}
            yield Entry(
                place, wos_paper(joined), unused=[key for key in joined if key not in (*_COLUMNS, "PT")]
            )
            record = {}
            gauge.reset()
        if record or tag == "PT" or tag in _COLUMNS:
            place = place if record else f"line {number}"
            record.setdefault(tag, []).append(tagged[2] or "")
    if record:
        raise file.error("the file is cut off: this record has no ER line. Export it again.", place)
