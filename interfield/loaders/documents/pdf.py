"""An article as a PDF. What the file states counts if its first page bears it out, else the layout."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice, takewhile
from statistics import median
from typing import NamedTuple

from interfield.errors import InterfieldError
from interfield.io.files import File
from interfield.loaders.documents import pdf_bylines, text
from interfield.loaders.documents.extraction import Extraction, Tally
from interfield.loaders.documents.pdf_bylines import Vocabulary
from interfield.loaders.documents.pdf_glyphs import PageText, Run
from interfield.loaders.documents.pdf_layout import PageLayout, in_margin, layout_of, rows_of
from interfield.loaders.documents.pdf_metadata import Stated, stated_in
from interfield.loaders.parsing.addresses import EMAIL
from interfield.loaders.parsing.bylines import Byline
from interfield.loaders.tidy import bare_doi
from interfield.schema.records import Person
from interfield.text.folding import title_key

_MASTHEAD = re.compile(r"(?:\w+ ){0,2}(?:journal|proceedings|transactions|annals) (?:of|on)\b", re.IGNORECASE)
_RUN_IN = re.compile(r"^ *(?:Abstract|ABSTRACT|A B S T R A C T|a b s t r a c t)\b[ .:—–-]*", re.MULTILINE)
_YEARS = [
    re.compile(rf"{before}\b((?:19|20)\d\d)\b")
    for before in (
        r"(?:Published(?! by)|PUBLISHED|Available online).{1,30}?",
        r"(?:©|\([Cc]\)|[Cc]opyright|The Author|Proceedings|[Aa]ccepted)\D.{0,160}?",
    )
]
_DOI = re.compile(r"(?<![\d.])10\.\d{4,9}/\S*")
_DATA_DOI = re.compile(r"10\.(?:5281|5061|6084|17605|17632|7910)/")
"""Zenodo, Dryad, figshare, OSF, Mendeley Data and Dataverse, where an article keeps its data."""
_RUNS_READ = 400
_TITLES_TRIED = 6
_LONGEST_SUBTITLE = 2
"""In lines."""


class Heading(NamedTuple):
    title: str = ""
    authors: tuple[Person, ...] = ()


def read(file: File) -> Extraction:
    """The paper has no authors if they are in doubt."""
    return with_first_page(file)[0]


def with_first_page(file: File) -> tuple[Extraction, str]:
    """Read the article, and return the text of its first page too."""
    try:
        return _read(file)
    except (InterfieldError, OSError):
        raise
    except Exception as error:  # PDFs are laid out in endless ways, and one must not stop a folder.
        raise file.error(f"its layout cannot be read ({error!r}). Load an export of the paper.") from error


def _read(file: File) -> tuple[Extraction, str]:
    layout = layout_of(file)
    stated, first = stated_in(file, layout.metadata), layout.front[0]
    paper, markers = text.article(_RUN_IN.sub("\nAbstract\n\n", layout.text, count=1), file.path.stem)
    page = " ".join(run.text for run in _own(first))
    heading, doi = _heading(layout, stated), _doi(first, stated)
    is_article = doi or paper.works_cited or _RUN_IN.search(layout.text)
    byline = Byline(heading.authors if is_article else ())
    for email in EMAIL.findall(page):
        byline.give(byline.owner(email), email=email)
    year = next((int(found[1]) for pattern in _YEARS if (found := pattern.search(page))), None)
    paper = replace(
        paper,
        title=heading.title or paper.title,
        authors=tuple(byline.people),
        year=year,
        doi=doi,
        guessed=True,
    )
    (tally := Tally()).add_article(paper, markers)
    return tally.extraction(file, "pdf"), page


def _own(page: PageText) -> list[Run]:
    """A page without its reference list, whose DOIs and years are not the paper's."""
    before = list(takewhile(lambda run: run.text.lower() != "references", page.runs))
    last = max(page.runs, key=lambda run: run.bottom)
    return before + [last] * (last not in before and in_margin(last, page))


def _doi(page: PageText, stated: Stated) -> str:
    """The one that the file states, unless the page has only others. Else the page's own, if it is clear."""
    votes, runs = Counter[str](), _own(page)
    for run, following in zip(runs, [*runs[1:], None], strict=True):
        for found in _DOI.findall(run.text):
            if (
                following
                and run.text.endswith(found)
                and re.search(r"[/_-] |\. [\da-z]", f"{found} {following.text[0]}")
            ):
                found += following.text.split()[0]  # It is wrapped.
            doi = bare_doi(found)
            doi = doi.rstrip(")]") if doi.count(")") + doi.count("]") > doi.count("(") else doi
            if doi and not _DATA_DOI.match(doi):
                votes[doi] += 2 if in_margin(run, page) else 1
    if stated.doi and (not votes or title_key(stated.doi) in title_key("".join(run.text for run in runs))):
        return stated.doi
    leading = [doi for doi, count in votes.items() if count == max(votes.values())]
    return leading[0] if len(leading) == 1 else ""


def _heading(layout: PageLayout, stated: Stated) -> Heading:
    """After a cover sheet, the article's own first page repeats the title, and may have more authors."""
    vocabulary = Vocabulary(layout.text)
    first = _heading_on(layout.front[0], stated, vocabulary)
    later = (_heading_on(page, stated, vocabulary) for page in layout.front[1:])
    same = [one for one in later if title_key(one.title) == title_key(first.title)]
    return max([first, *same], key=lambda heading: len(heading.authors))


def _heading_on(page: PageText, stated: Stated, vocabulary: Vocabulary) -> Heading:
    """The title is the one that the file states, or else the largest text that has a byline under it."""
    runs = sorted(page.runs, key=lambda run: run.bottom)[:_RUNS_READ]
    usual = median(glyph.size for run in page.runs for glyph in run.glyphs)
    blocks = sorted(_blocks(runs), key=lambda block: -block[0].size)
    titles = {title_key(title): title for title in stated.titles if len(title.split()) > 2}
    large = [block for block in blocks if block[0].size > 1.1 * usual and not _MASTHEAD.match(_joined(block))]
    known = [block for block in blocks if title_key(_joined(block)) in titles]
    fallback = Heading()
    worded = (
        one for one in large if " " in _joined(one) and not pdf_bylines.is_front_matter(one, vocabulary)
    )
    for block in islice(chain(known, worded), _TITLES_TRIED):
        title = titles.get(title_key(_joined(block)), _joined(block))
        if authors := _authors(block, runs, stated, vocabulary):
            return Heading(title, tuple(authors))
        if not fallback.title and len(title.split()) > 3:
            fallback = Heading(title)
        if block in known:
            break
    return fallback


def _authors(title: list[Run], runs: list[Run], stated: Stated, vocabulary: Vocabulary) -> list[Person]:
    left, right = min(run.left for run in title), max(run.right for run in title)
    below = [run for run in runs if run.bottom > title[-1].bottom + 0.5 * title[-1].size]
    # A side column is left out, but a byline may be wider than its title.
    under = [run for run in below if run.left < right and run.right > left]
    column = [run for run in below if run in under or any(_is_beside(run, other) for other in under)]
    rows = [row for row in rows_of(column) if any(sum(map(str.isalpha, run.text)) > 2 for run in row)]
    if not rows:
        return []
    may_have_subtitle = (
        len(_joined(title).split()) > 3 and rows[0][0].bottom - title[-1].bottom < 2 * title[-1].size
    )
    for skipped in range(1 + _LONGEST_SUBTITLE * may_have_subtitle):
        rest = [run for row in rows[skipped:] for run in row]
        lists = [pdf_bylines.borne_out(people, rest) for people in stated.author_lists]
        if found := max([*lists, pdf_bylines.printed(rest, vocabulary)], key=len):
            return found
        if not rest or not pdf_bylines.may_be_subtitle(rows[skipped], vocabulary):
            break
    return []


def _is_beside(run: Run, other: Run) -> bool:
    return abs(run.bottom - other.bottom) < 1 and abs(run.size - other.size) < 0.3 and run.font == other.font


def _blocks(runs: list[Run]) -> Iterator[list[Run]]:
    """The lines of one size that stand close under each other."""
    for size in {round(run.size) for run in runs}:
        block: list[Run] = []
        for row in rows_of(run for run in runs if round(run.size) == size):
            if block and row[0].bottom - block[-1].bottom > 1.9 * size:
                yield block
                block = []
            block += row
        yield block


def _joined(runs: list[Run]) -> str:
    """A title without its footnote's mark."""
    lines = "\n".join(run.text for run in runs).rstrip("*∗†‡☆✩⋆ ")
    return re.sub(r"(?<=\w-)\n(?!and |or )", "", lines).replace("\n", " ")
