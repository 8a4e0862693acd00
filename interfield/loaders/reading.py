"""Tell a file's format from its content, and read it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from os import PathLike
from pathlib import Path

from interfield import limits
from interfield.errors import Cure, InterfieldError
from interfield.io.files import File
from interfield.loaders.formats import (
    aminer_json,
    aminer_text,
    bibtex,
    cross_domain,
    dblp,
    jsonl,
    medline,
    openalex,
    openalex_csv,
    pubmed,
    ris,
    scopus,
    semantic_scholar,
    sheet,
    wos,
)
from interfield.loaders.parsing.entries import Format
from interfield.loaders.tidy import TOO_MANY_AUTHORS, as_author, fault, is_somebody, tidy
from interfield.schema.records import Paper, Source
from interfield.schema.reports import Skipped

FORMATS: dict[str, Format] = {
    "openalex": openalex,
    "semantic-scholar": semantic_scholar,
    "aminer-json": aminer_json,
    "jsonl": jsonl,
    "dblp": dblp,
    "pubmed": pubmed,
    "wos": wos,
    "medline": medline,
    "ris": ris,
    "bibtex": bibtex,
    "aminer-text": aminer_text,
    "openalex-csv": openalex_csv,
    "scopus": scopus,
    "sheet": sheet,
    "cross-domain": cross_domain,
}
"""By the name that ``load`` takes as its ``format``, in the order in which they are tried."""


class UnknownFormatError(InterfieldError):
    """The file is empty, or no bibliography."""


@dataclass(frozen=True)
class Reading:
    """The result of reading one file: its valid records, its format, and the records that were skipped."""

    source: Source
    format: str
    author_slots: int
    skipped: list[Skipped]

    @property
    def records(self) -> int:
        return len(self.source.records) + len(self.skipped)


def files_in(paths: Iterable[str | PathLike[str]]) -> Iterator[tuple[File, bool]]:
    """Yield each file, and whether it was named directly. Folders are searched, apart from hidden files."""
    for path in map(Path, paths):
        if not path.is_dir():
            yield File(path), True
            continue
        for found in sorted(path.rglob("*")):
            hidden = any(part.startswith((".", "~$", "__MACOSX")) for part in found.relative_to(path).parts)
            if found.is_file() and not hidden:
                yield File(found), False


def read_file(
    file: File, domain: str | None = None, format: str | None = None, strict: bool = False
) -> Reading:
    """Read a file of any known format. ``domain`` replaces the domains that its records give."""
    format = format or _format_of(file)
    if format not in FORMATS:
        raise InterfieldError(f"There is no format {format!r}. Choose from: {', '.join(FORMATS)}.")
    papers: list[Paper] = []
    skipped: list[Skipped] = []
    author_slots, author_of = 0, cache(as_author)
    for place, content, slots in FORMATS[format].read(file):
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
            papers.append(content)
        elif strict:
            raise file.error(f"{content}.", place, Cure.LOAD_LENIENTLY)
        else:
            skipped.append(Skipped(str(file.path), place, content))
    if not papers and not skipped:
        raise file.error(f"it holds no records in the format {format}.")
    if not papers:
        first = f"The first, at {skipped[0].place}: {skipped[0].reason}."
        raise file.error(f"none of its {len(skipped)} records can be loaded. {first}")
    return Reading(Source(file.digest(), file.path.name, papers), format, author_slots, skipped)


def _format_of(file: File) -> str:
    head = file.head()
    if not head:
        raise UnknownFormatError(f"{file.path}: the file is empty.")
    for name, candidate in FORMATS.items():
        if candidate.recognises(head):
            return name
    known = "".join(f"\n  {name}: {candidate.SHAPE}" for name, candidate in FORMATS.items())
    raise UnknownFormatError(
        f"{file.path}: this is no bibliography in a known format. These are known:{known}"
    )
