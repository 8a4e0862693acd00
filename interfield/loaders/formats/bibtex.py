"""BibTeX and biblatex, with the fields that DBLP, Scopus and Web of Science add."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from bibtexparser import model
from bibtexparser.entrypoint import parse_string
from bibtexparser.middlewares.names import split_multiple_persons_names

from interfield import limits
from interfield.io.files import File, most_expanded
from interfield.loaders.parsing.addresses import institutions_in
from interfield.loaders.parsing.bylines import Byline
from interfield.loaders.parsing.entries import Entry, Watched
from interfield.loaders.parsing.latex import decoded, verbatim
from interfield.loaders.parsing.scopus_fields import (
    add_correspondence,
    scopus_id,
    scopus_references,
    times_cited,
)
from interfield.loaders.parsing.streaming import TOO_DEEP
from interfield.loaders.parsing.values import abstract_in, first_page, listed, plain, pubmed_ids, year_of
from interfield.loaders.parsing.wos_fields import wos_id, wos_paper
from interfield.loaders.tidy import keyword_fields
from interfield.schema.records import Paper, Person
from interfield.text.names import family_first, reader_of
from interfield.text.retractions import by_type

SHAPE = "BibTeX or biblatex (@article{key, author = ...})"
EXPORT_HINT = (
    "Include abstracts and keywords in the BibTeX export. It has no author ids:"
    " from Scopus prefer CSV, and from DBLP XML."
)

# The parser's complaints are reported as skipped records.
logging.getLogger("bibtexparser").addHandler(logging.NullHandler())

_START = re.compile(r"^[ \t]*@\w+\s*[{(][^\n=]*(?:,\s*[\w-]+\s*)?=|^[ \t]*@\w+\s*\{[^\n]*,\s*$", re.MULTILINE)
_DBLP_KEY = re.compile(r"dblp[\w.-]*/rec/(?:bib/)?(\S+?)(?:\.bib)?$")
_WOS_FIELDS = {
    "UT": "unique-id",
    "DT": "type",
    "EA": "earlyaccessdate",
    "AB": "abstract",
    "DE": "keywords",
    "ID": "keywords-plus",
    "EM": "author-email",
    "TC": "times-cited",
    "SC": "research-areas",
    "WC": "web-of-science-categories",
}
_WOS_LISTS = {"RI": "researcherid-numbers", "OI": "orcid-numbers", "CR": "cited-references"}

_INHERITED = ("author", "journal", "journaltitle", "volume")
"""BibTeX passes every missing field on. An id, an abstract or the pages of the whole are not a part's."""


class _LimitError(Exception):
    pass


def recognises(head: str) -> bool:
    return bool(_START.search(head))


def read(file: File) -> Iterator[Entry]:
    text = "".join(file.lines())
    # The parser sets aside an entry whose key, or one of whose fields, is repeated. It is still a record.
    blocks = [
        getattr(block, "ignore_error_block", None) or block
        for block in parse_string(text, parse_stack=[]).blocks
    ]
    values = _Values(blocks, room=most_expanded(len(text)))
    for block in blocks:
        place, raw = f"line {(block.start_line or 0) + 1}", block.raw or ""
        if len(raw) > limits.LONGEST_RECORD:
            raise file.overlong(place)
        try:
            if isinstance(block, model.String):
                values.define(block)
            elif isinstance(block, model.Entry):
                fields = values.fields(block)
                paper = _wos_paper(fields) if wos_id(fields["unique-id"]) else _paper(fields)
                yield Entry(place, _as_cited(paper, fields), unused=fields.unused())
        except _LimitError as error:
            raise file.error(str(error), place) from None
        if isinstance(block, model.ParsingFailedBlock):
            if block is blocks[-1] and not raw.rstrip().endswith("}") and raw.count("{") > raw.count("}"):
                raise file.error("the file is cut off: this entry is never closed. Export it again.", place)
            yield Entry(place, "a brace, a quotation mark or a comma is missing")


class _Values:
    """A file's fields with ``@string`` and ``crossref`` spelt out, in up to ``room`` characters in all."""

    def __init__(self, blocks: list[model.Block], room: int) -> None:
        self._by_key = {block.key.lower(): block for block in blocks if isinstance(block, model.Entry)}
        self._strings: dict[str, str] = {}
        self._parents: dict[str, Watched] = {}
        self._room = room

    def define(self, string: model.String) -> None:
        self._strings[string.key.lower()] = self._value(string.value)

    def fields(self, entry: model.Entry) -> Watched:
        fields = self._own(entry)
        if (key := fields["crossref"].lower()) and key in self._by_key:
            if key not in self._parents:
                self._parents[key] = self._own(self._by_key[key])
            parent = self._parents[key]
            passed = {name: parent[name] for name in _INHERITED}
            passed["booktitle"] = parent["booktitle"] or parent["title"]
            passed["year"] = fields["date"] or parent["year"] or parent["date"]
            fields |= {name: self._joined([text]) for name, text in passed.items() if not fields[name]}
        return fields

    def _own(self, entry: model.Entry) -> Watched:
        given: dict[str, list[str]] = defaultdict(list)
        for field in entry.fields:
            key = field.key.rpartition("\n")[2].strip().lower()  # A comment may stand on the line above.
            if value := self._value(str(field.value)):
                given[key].append(value)
        return Watched({k: "; ".join(v) if k == "keywords" else v[0] for k, v in given.items()})

    def _value(self, source: str) -> str:
        """The text that ``"Proc. " # acm # {, 2020}`` stands for."""
        return self._joined(
            [
                part[1:-1] if part.startswith(("{", '"')) else self._strings.get(part.lower(), part)
                for part in map(str.strip, _parts(source))
            ]
        )

    def _joined(self, texts: list[str]) -> str:
        self._room -= sum(map(len, texts))
        if self._room < 0:
            raise _LimitError(
                f"@string and crossref make the file more than {limits.MOST_EXPANSION} times as long."
                " Remove the abbreviation or the entry that is repeated so often."
            )
        return "".join(texts)


def _parts(source: str) -> Iterator[str]:
    start, depth, quoted = 0, 0, False
    for found in re.finditer(r'\\.|[{}"#]', source, re.DOTALL):
        token = found[0]
        depth += (token == "{") - (token == "}")
        quoted ^= token == '"' and not depth
        if depth > limits.DEEPEST_NESTING:
            raise _LimitError(f"{TOO_DEEP}. Remove the needless braces.")
        if token == "#" and not depth and not quoted:
            yield source[start : found.start()]
            start = found.end()
    yield source[start:]


def _text(fields: Watched, *names: str) -> str:
    """The first of these fields that has a value, without its LaTeX."""
    return decoded(" ".join(next(filter(None, map(fields.__getitem__, names)), "").split()))


def _as_cited(paper: Paper, fields: Watched) -> Paper:
    """Add the title, and where and when the paper came out. All exports write those alike."""
    return replace(
        paper,
        title=plain(_text(fields, "title")),
        year=year_of(fields["year"]) or year_of(fields["date"]) or paper.year,
        venue=_text(fields, "journal", "journaltitle", "booktitle", "school"),
        volume=_text(fields, "volume"),
        page=first_page(_text(fields, "pages", "art_number", "article-number", "articleno", "eid")),
        doi=verbatim(fields["doi"] or fields["url"].partition("doi.org/")[2]),
    )


def _paper(fields: Watched) -> Paper:
    text = partial(_text, fields)
    names = _names(fields["author"])
    initials_last = reader_of(names) is family_first
    byline = Byline(_person(name, initials_last) for name in names)
    scopus, dblp = scopus_id(fields["url"]), _DBLP_KEY.search(verbatim(fields["biburl"]))
    if scopus:
        byline.share([institutions_in(address) for address in listed(text("affiliations", "affiliation"))])
        add_correspondence(byline, text("correspondence_address", "correspondence_address1"))
    keywords = (text("author_keywords"), text("keywords", "keyword"))
    own, others = (listed(words, ";" if ";" in words else ",") for words in keywords)
    # In Scopus's own export, "keywords" holds its index terms. Elsewhere it holds the authors' keywords.
    are_indexed = bool(own) or fields["source"] == "Scopus"
    return Paper(
        id=scopus or (f"dblp:{dblp[1]}" if dblp else ""),
        title="",
        authors=tuple(byline.people),
        abstract=abstract_in(text("abstract")),
        cited_by=times_cited(fields["note"]),
        **(keyword_fields(own, others) if are_indexed else keyword_fields(others)),
        aliases=pubmed_ids(fields["pmid"] or fields["pubmed_id"]),
        works_cited=scopus_references(fields["references"]) if scopus else (),
        retraction=by_type(*map(text, ("type", "document_type", "pubstate", "note"))),
    )


def _names(authors: str) -> list[str]:
    return split_multiple_persons_names(" ".join(authors.split()))


def _person(latex: str, initials_last: bool) -> Person:
    """The family name is before a comma outside braces. Else it is last, and braces may join its words."""
    outside = latex
    while (fewer := re.sub(r"\{[^{}]*\}", "", outside)) != outside:
        outside = fewer
    name = " ".join(decoded(latex).split())
    if "," in outside or initials_last or re.fullmatch(r"[^.]+ (?:[A-Z]\.[- ]?)+", name):
        return family_first(name)
    braced = re.search(r" \{([^{}\\]+ [^{}\\]+)\}$", latex)
    return Person(name, family=braced[1] if braced and "," not in name else "")


def _wos_paper(fields: Watched) -> Paper:
    """Web of Science's own fields hold what its other exports do, one item a line."""

    def lines(name: str) -> list[str]:
        return [line.removesuffix(".") for line in listed(verbatim(fields[name]), "\n")]

    names = [" ".join(decoded(name).split()) for name in _names(fields["author"])]
    record = {tag: " ".join(verbatim(fields[name]).split()) for tag, name in _WOS_FIELDS.items()}
    record |= {tag: "; ".join(lines(name)) for tag, name in _WOS_LISTS.items()}
    affiliations, known = lines("affiliation"), set(names)
    reprint = [line for line in affiliations if "author)" in line.lower()]
    addresses = [_bracketed(line, known) for line in affiliations if "author)" not in line.lower()]
    return wos_paper(record | {"AU": "; ".join(names), "RP": "; ".join(reprint), "C1": "; ".join(addresses)})


def _bracketed(line: str, names: set[str]) -> str:
    """``Li, Bo; Ng, Al, Univ Oslo`` as the other exports have it: ``[Li, Bo; Ng, Al] Univ Oslo``."""
    before, _, rest = line.rpartition("; ")
    parts = rest.split(", ", 3)[:-1]  # A name has up to three: family name, suffix and given names.
    last = next((name for count in (3, 2, 1) if (name := ", ".join(parts[:count])) in names), "")
    last = last or (",".join(rest.split(",")[:2]) if before else "")
    return f"[{before}; {last}]{rest[len(last) + 1 :]}" if last else line
