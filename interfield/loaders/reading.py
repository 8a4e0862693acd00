"""Tell a file's format from its content, and read it."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import islice
from os import PathLike
from pathlib import Path

from interfield import limits
from interfield.errors import Cure, InterfieldError, preceded
from interfield.io.archives import is_hidden, members
from interfield.io.documents import is_pdf
from interfield.io.files import File
from interfield.io.shelf import shelved
from interfield.loaders.formats import (
    aminer_json,
    aminer_text,
    bibtex,
    cross_domain,
    csl,
    dblp,
    jsonl,
    managers,
    medline,
    openalex,
    openalex_csv,
    pdf,
    pubmed,
    ris,
    scopus,
    semantic_scholar,
    sheet,
    wos,
)
from interfield.loaders.parsing import tables
from interfield.loaders.parsing.entries import Deleted, Doubtful, Format
from interfield.loaders.tidy import TOO_MANY_AUTHORS, as_author, clean, fault, is_somebody, tidy
from interfield.loaders.wrong_files import what_else
from interfield.schema.records import Paper, Source
from interfield.schema.reports import Skipped

FORMATS: dict[str, Format] = {
    "pdf": pdf,
    "openalex": openalex,
    "semantic-scholar": semantic_scholar,
    "aminer-json": aminer_json,
    "csl": csl,
    "jsonl": jsonl,
    "dblp": dblp,
    "pubmed": pubmed,
    "endnote-xml": managers.EndNoteXml(),
    "wos": wos,
    "medline": medline,
    "ris": ris,
    "enw": managers.ENDNOTE,
    "refworks-text": managers.REFWORKS,
    "bibtex": bibtex,
    "aminer-text": aminer_text,
    "openalex-csv": openalex_csv,
    "scopus": scopus,
    **sheet.SHEETS,
    "cross-domain": cross_domain,
}
"""By the name that ``load`` takes as its ``format``, in the order in which they are tried."""

_MOST_NAMED = 100
_GARBLED = re.compile(r"[À-ÿ]{4}|[\x80-\xbf×÷ƒˆ˜‚„†‡‰‹›™€]|\w[ýðþ]\w|[ÝÐÞ][a-z]|[a-z][øìè][áí]")
"""What Cyrillic, East Asian, Central European and Turkish letters become in Windows-1252."""


class UnknownFormatError(InterfieldError):
    """The file is empty, or no bibliography."""


@dataclass(frozen=True)
class ParsedFile:
    """The result of reading one file: its valid records, its format, and the records that were skipped."""

    source: Source
    format: str
    author_slots: int
    skipped: list[Skipped]
    unused: list[str] = field(default_factory=list)
    """The columns, tags or keys that held something and were not read."""
    garbled: list[str] = field(default_factory=list)
    """Names that look as if the file was read in the wrong encoding."""
    doubtful: Doubtful | None = None
    """Set for a PDF that is skipped unless its DOI leads to a known paper."""

    @property
    def records(self) -> int:
        return len(self.source.records) + len(self.skipped)


def _stop(error: InterfieldError) -> None:
    raise error


def files_in(
    paths: Iterable[str | PathLike[str]],
    encoding: str | None = None,
    on_fault: Callable[[InterfieldError], None] = _stop,
) -> Iterator[tuple[File, bool]]:
    """Yield each file, and whether it was named. Folders and archives are searched for unhidden files.

    ``on_fault`` is given the error of a file or an archive that cannot be opened.
    """
    for path in map(Path, paths):
        inside = (found for found in sorted(path.rglob("*")) if not is_hidden(found.relative_to(path).parts))
        for found in filter(Path.is_file, inside) if path.is_dir() else [path]:
            try:
                packed = members(found, encoding)
            except InterfieldError as error:
                on_fault(error)
                continue
            if packed is None:
                yield File(found, encoding), found == path
            else:
                yield from ((file, False) for file in packed)


def read_file(
    file: File,
    domain: str | None = None,
    format: str | None = None,
    strict: bool = False,
    columns: Mapping[str, str] | None = None,
) -> ParsedFile:
    """Read a file of any known format. ``domain`` replaces the domains that its records give.

    ``columns`` has a table's heading for some fields.
    """
    formats = FORMATS | {name: kind.with_columns(columns or {}) for name, kind in sheet.SHEETS.items()}
    format = format or _format_of(file, formats, columns or {})
    if format not in FORMATS:
        known = "".join(f"\n  {name}: {candidate.SHAPE}" for name, candidate in FORMATS.items())
        raise InterfieldError(f"There is no format {format!r}. Choose from:{known}")
    papers: list[Paper] = []
    skipped: list[Skipped] = []
    deleted: set[str] = set()
    author_slots, author_of = 0, cache(as_author)
    unused: dict[str, None] = {}
    doubtful = None
    for place, content, slots, unread in formats[format].read(file):
        unused |= dict.fromkeys(unread)
        if isinstance(content, Deleted):
            deleted.update(content.ids)
            continue
        if isinstance(content, Doubtful):
            doubtful, content = content, pdf.IN_DOUBT
        if isinstance(content, Paper) and len(content.authors) > limits.MOST_AUTHORS:
            content = TOO_MANY_AUTHORS
        if isinstance(content, Paper):
            named = sum(map(is_somebody, content.authors))
            slots += named
            paper = tidy(replace(content, domains=(domain,)) if domain else content, author_of)
            content = (
                "no person is named as an author" if named and not paper.authors else fault(paper) or paper
            )
        author_slots += slots
        if isinstance(content, Paper):
            papers.append(shelved(content))
        elif strict:
            raise file.error(f"{content}.", place, Cure.LOAD_LENIENTLY)
        else:
            skipped.append(Skipped(str(file.path), place, content))
    left = list(islice(filter(None, (clean(name)[:60] for name in unused)), _MOST_NAMED))
    if not (papers or deleted or skipped):
        raise file.error(f"it holds no records in the format {format}.")
    if not (papers or deleted or doubtful):
        first = f"The first, at {skipped[0].place}: {skipped[0].reason}."
        more = f" Not read, as {format}: {', '.join(left)}." * bool(left)
        raise file.error(f"none of its {len(skipped)} records can be loaded. {first}{more}")
    names = (person.name for paper in papers if file.is_western for person in paper.authors)
    garbled = list(dict.fromkeys(filter(_GARBLED.search, names)))
    return ParsedFile(
        Source(file.digest(), file.path.name, papers, deleted=sorted(deleted)),
        format,
        author_slots,
        skipped,
        left,
        garbled,
        doubtful,
    )


def _format_of(file: File, formats: Mapping[str, Format], columns: Mapping[str, str]) -> str:
    if other := what_else(file):
        raise UnknownFormatError(preceded(f"{file.path}:", other))
    if is_pdf(file):
        return "pdf"
    head = file.head()
    if not head:
        raise UnknownFormatError(f"{file.path}: the file is empty. Export or download it again.")
    for name, candidate in formats.items():
        if candidate.recognises(head) and not (columns and name == "cross-domain"):
            return name
    if found := tables.headings(head):
        missing = [heading for heading in columns.values() if not tables.Header(found).has(heading)]
        cause = (
            f"no column is headed {missing[0]!r}"
            if missing
            else "the titles or the authors have no known heading"
        )
        listed = ", ".join(map(clean, found[:_MOST_NAMED]))
        raise UnknownFormatError(f"{file.path}: in this table {cause}. It has: {listed}.", Cure.MAP_COLUMNS)
    raise UnknownFormatError(f"{file.path}: this is no bibliography in a known format.", Cure.BRING_EXPORT)
