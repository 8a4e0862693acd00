"""An article as a PDF. The first page's type tells its title and authors, and the rest is read as text."""

import re
from dataclasses import replace
from itertools import groupby, takewhile
from statistics import median

from interfield.io.files import File
from interfield.loaders.documents import text
from interfield.loaders.documents.extraction import Extraction, Tally
from interfield.loaders.documents.lines import lines_of
from interfield.loaders.documents.pdf_layout import Run, layout_of, text_of
from interfield.loaders.parsing.addresses import EMAIL, names_a_kind
from interfield.loaders.parsing.bylines import Byline
from interfield.loaders.tidy import bare_doi
from interfield.schema.records import Person
from interfield.text.folding import title_key
from interfield.text.names import any_order, without_extras

_HEAD = re.compile(
    r"(?:(?:original|research|review|regular|full|length|short|brief|rapid|case|open|special|issue|invited)\s*)*"
    r"(?:articles?|papers?|research|reports?|communications?|letters?|reviews?|access|perspective|editorial)"
    r"(?:\W+open access)?|.*(?:\bjournal\b.*\d|www\.|https?:|\bdoi\b|arxiv:|©|contents lists|issn).*"
    r"|(?:(?:the|\w+) )?(?:journal|proceedings|transactions|annals|frontiers) (?:of|on|in) .*",
    re.IGNORECASE,
)
_BODY = re.compile(r"(?:\d\.? +)?(?:a ?b ?s ?t ?r ?a ?c ?t|summary|introduction|background)\b", re.IGNORECASE)
_RUN_IN = re.compile(r"^ *(?:Abstract|ABSTRACT|A B S T R A C T|a b s t r a c t)\b[ .:—–-]*", re.MULTILINE)
_BETWEEN_NAMES = re.compile(r"\s\s|\b(?:and|AND)\b|ID\b|[^\w\s.'’‐-]|\d|\b[a-h]\b(?![.'’])")
_NO_NAME = re.compile(
    r"\b(?:dep(?:t|artment)|faculty|division|research|sciences?|lab|member|fellow|IEEE|USA|UK|received|of|for)\b",
    re.IGNORECASE,
)
_YEAR = re.compile(
    r"(?:©|\([Cc]\)|[Cc]opyright|[Pp]ublished|Proceedings|[Aa]ccepted)\D.{0,160}?\b((?:19|20)\d\d)\b"
)
_LINES_READ = 60


def read(file: File) -> Extraction:
    layout = layout_of(file)
    first = next(filter(None, layout.pages), layout.margins)
    front = sorted(first, key=lambda run: run.bottom)[:_LINES_READ]
    title = _title(front, layout.metadata.get("Title", ""), median(run.size for run in first))
    below = [run for run in front if title and run.bottom > title[-1].bottom]
    whole = "\n".join(map(text_of, layout.pages))
    paper, markers = text.article(_RUN_IN.sub("\nAbstract\n\n", whole, count=1), file.path.stem)
    # A reference's DOI is not the paper's own, but the foot of the page may have that.
    own = [*layout.margins, *takewhile(lambda run: run.text != "References", first), *_foot(first)]
    page = " ".join(run.text for run in own)
    byline = Byline(_authors(below) or _listed(layout.metadata.get("Author", ""), page))
    for email in EMAIL.findall(page):
        byline.give(byline.owner(email), email=email)
    year = _YEAR.search(page)
    paper = replace(
        paper,
        title=_joined(title) or paper.title,
        authors=tuple(byline.people),
        year=int(year[1]) if year else None,
        doi=bare_doi(f"{layout.metadata.get('Subject', '')} {page}"),
    )
    (tally := Tally()).add_article(paper, markers)
    return tally.extraction(file, "pdf")


def _title(front: list[Run], stated: str, usual: float) -> list[Run]:
    """The lines that the file states as its title, or else the largest that are no running head."""
    lines = [run for run in front if not _HEAD.fullmatch(" ".join(run.text.split())) and len(run.text) > 3]
    blocks = [list(same) for _, same in groupby(lines, lambda run: round(run.size))]
    if len(stated.split()) > 2:
        for start in range(len(lines)):
            for end in range(start + 1, start + 6):
                if title_key(_joined(lines[start:end])) == title_key(stated):
                    return lines[start:end]
    large = [block for block in blocks if block[0].size > 1.1 * usual and not _BODY.match(block[0].text)]
    worded = [block for block in large if len(_joined(block).split()) > 3 and not _authors(block[:1])[1:]]
    return max(worded or large, key=lambda block: round(block[0].size), default=lines[:1])


def _foot(page: list[Run]) -> list[Run]:
    """The last line, if it stands apart."""
    lowest = sorted(page, key=lambda run: run.bottom)[-2:]
    return lowest[1:] if lowest[-1].bottom - lowest[0].bottom > 3 * lowest[-1].size else []


def _joined(runs: list[Run]) -> str:
    joined = " ".join(line.text for line in lines_of("\n".join(run.text for run in runs)))
    return re.sub(r"(?<=\w-) (?!and |or )", "", joined).rstrip("*∗†‡ ")


def _authors(below: list[Run]) -> list[Person]:
    """The lines under the title that hold only names. After an address, only those in the same type count."""
    people: list[Person] = []
    size, addresses = 0.0, set[int]()
    for run in takewhile(lambda run: not _BODY.match(run.text), below[:20]):
        line = re.sub(r"(?:(?:Senior|Student) )?(?:Member|Fellow), IEEE|^[Bb]y ", "", run.text)
        pieces = _BETWEEN_NAMES.split(_accented(line))
        names = [name for name in (without_extras(piece.strip(" ."))[0] for piece in pieces) if len(name) > 3]
        if not names or not all(map(_is_a_name, names)):
            addresses |= {round(run.size)} if people and names else set()
        elif not people or (abs(run.size - size) < 0.6 and round(run.size) not in addresses):
            people += (any_order(name.title() if name.isupper() else name) for name in names)
            size = size or run.size
    return people


def _accented(line: str) -> str:
    """TeX puts an accent before its letter. Wide gaps stay, since they part names."""
    return "  ".join(found.text for part in line.split("  ") for found in lines_of(part))


def _is_a_name(words: str) -> bool:
    parts = words.split()
    capitals = sum(part[0].isupper() for part in parts)
    is_cased = (
        2 <= capitals <= 5 and parts[-1][0].isupper() and all(p[0].isupper() or len(p) < 4 for p in parts)
    )
    return is_cased and not (names_a_kind(words) or _NO_NAME.search(words))


def _listed(stated: str, page: str) -> list[Person]:
    """The authors that the file states, if the page bears them out: often it is whoever made the file."""
    people = (any_order(name.strip()) for name in re.split(r";|,| and ", stated) if " " in name.strip())
    return [person for person in people if title_key(person.name) in title_key(page)]
