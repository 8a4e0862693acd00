"""The citing sentences that Semantic Scholar gives with a paper's references and citations."""

import logging
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from interfield.errors import Cure, Notice
from interfield.io.files import File
from interfield.loaders.documents.extraction import Extraction, Span, Tally, groups, window
from interfield.loaders.documents.markers import BRACKETED, Named, named_in, numbers_in
from interfield.loaders.formats.semantic_scholar import paper_of
from interfield.loaders.parsing.json_records import Broken, JsonFields, MisfitError, has_key, values
from interfield.loaders.parsing.values import prefixed
from interfield.loaders.tidy import bare_doi, clean, tidy
from interfield.schema.records import Mention, Paper, Reference
from interfield.text.folding import folded_words
from interfield.text.names import name_of

_log = logging.getLogger("interfield")

_NAMESPACES = {"pmid": "pubmed", "pubmed": "pubmed", "s2": "s2"}
_LISTS = ("references", "citations", "data")

Citation = tuple[Paper, Paper, JsonFields]
"""The citing paper, the cited one, and the record that has the sentences."""


def recognises(head: str) -> bool:
    return has_key(
        head, "paperId", "citedPaper", "citingPaper", "contexts", "offset", "c(?:it(?:ing|ed))PaperInfo"
    )


def read(file: File, paper: str = "") -> Extraction:
    asked = _named(paper) if paper.strip() else Paper(file.path.name, ())
    papers: dict[Paper, dict[Reference, dict[Mention, None]]] = {}
    is_unnamed = False
    for place, value in values(file):
        try:
            for citing, cited, record in _citations(value, asked):
                if not all(end.id or end.doi or end.title for end in (citing, cited)):
                    continue
                is_unnamed |= not paper.strip() and asked in (citing, cited)
                mentions = papers.setdefault(citing, {}).setdefault(_reference(cited), {})
                mentions |= dict.fromkeys(_mentions(record, cited))
        except MisfitError as misfit:
            raise file.error(f"{misfit}. Mend it, or download it again.", place) from misfit
    if not papers:
        raise file.error(
            "this holds no references or citations. Ask Semantic Scholar for a paper's /references or"
            " /citations, with fields=contexts,title,authors,year,externalIds."
        )
    if is_unnamed:
        cause = f"{file.path} does not say which paper it is about, so that paper is named after the file."
        _log.warning(Notice(cause, Cure.NAME_PAPER))
    tally = Tally()
    for citing, works in papers.items():
        listed = tuple(replace(work, mentions=tuple(mentions)) for work, mentions in works.items())
        tally.papers.append(tidy(replace(citing, works_cited=listed)))
        tally.markers += sum(map(len, works.values()))
    return tally.extraction(file, "semantic-scholar")


def _citations(value: Any, asked: Paper) -> Iterator[Citation]:
    if isinstance(value, Broken):
        raise MisfitError(value.reason)
    if not isinstance(value, dict | None):
        raise MisfitError("not a JSON object")
    yield from _within(JsonFields(value or {}), asked)


def _within(record: JsonFields, asked: Paper) -> Iterator[Citation]:
    """A record is a paper, a page, or one citation of a page."""
    info = record.child("citingPaperInfo", "citedPaperInfo", bare="paperId")
    if info.record or record.text("paperId", "title"):
        asked = _paper(info if info.record else record, asked)
    citing, cited = record.child("citingPaper"), record.child("citedPaper")
    if citing.record or cited.record:
        yield _paper(citing, asked), _paper(cited, asked), record
    for one in record.children("references", bare="paperId"):
        yield from _within(one, asked) if "citedPaper" in one.record else [(asked, _paper(one), one)]
    for one in record.children("citations", bare="paperId"):
        yield from _within(one, asked) if "citingPaper" in one.record else [(_paper(one), asked, one)]
    for one in record.children("data"):
        yield from _within(one, asked)


def _paper(record: JsonFields, otherwise: Paper | None = None) -> Paper:
    """A paper that is given by its id alone has no title, so that a fuller record of it keeps its own."""
    if otherwise and not record.record:
        return otherwise
    return paper_of(JsonFields({key: value for key, value in record.record.items() if key not in _LISTS}))


def _named(name: str) -> Paper:
    name = name.strip()
    if doi := bare_doi(name):
        return Paper("", (), doi=doi)
    prefix, _, rest = name.partition(":")
    if found := re.search(r"\b[\da-f]{40}$", name):
        name = prefixed("s2", found[0])
    elif prefix.lower() in _NAMESPACES:
        name = prefixed(_NAMESPACES[prefix.lower()], rest)
    return Paper("", (), id=name)


def _reference(paper: Paper) -> Reference:
    return Reference(
        id=paper.id,
        doi=paper.doi,
        title=paper.title,
        year=paper.year,
        author=" ".join(name_of(paper.authors[0]).family) if paper.authors and paper.authors[0].name else "",
        volume=paper.volume,
        page=paper.page,
    )


def _mentions(record: JsonFields, cited: Paper) -> list[Mention]:
    with_intent = [one.text("context") for one in record.children("contextsWithIntent")]
    sentences = [one for one in dict.fromkeys(map(clean, record.texts("contexts") or with_intent)) if one]
    return list(map(Mention, marked(sentences, _reference(cited))))


def marked(sentences: list[str], work: Reference) -> list[str]:
    """The sentences in which one paper cites the work, each with the mark if its place can be told.

    It can by the author and year, by the only number that all the sentences share, or as the only marker.
    """
    numbers = [{n for found in BRACKETED.finditer(one) for n in numbers_in(found[1])} for one in sentences]
    shared = set.intersection(*filter(None, numbers)) if any(numbers) else set()
    return [_marked(sentence, work, shared) for sentence in sentences]


def _marked(sentence: str, work: Reference, numbers: set[int]) -> str:
    fitting: dict[Span, bool] = {
        found.span(): bool(numbers & set(numbers_in(found[1]))) for found in BRACKETED.finditer(sentence)
    }
    by_name = []
    for named in named_in(sentence):
        start = _start_of(named, work)
        if start is not None:
            by_name.append((start, named.end))
            fitting[start, named.end] = True
        elif named.is_sure:
            fitting[named.start, named.end] = not work.author and _has_year(named, work)
    whole = groups(sentence, fitting)
    meant = {whole[span] for span in by_name[:1] or filter(fitting.get, fitting)}
    if not meant and not work.author:
        meant = set(whole.values())
    return window(sentence, *meant.pop()) if len(meant) == 1 else sentence


def _start_of(named: Named, work: Reference) -> int | None:
    """Where the work's first author is named, with its year."""
    family = folded_words(work.author)
    starts = (start for start, word in named.words if set(folded_words(word)) & set(family))
    return next(starts, None) if _has_year(named, work) else None


def _has_year(named: Named, work: Reference) -> bool:
    """A preprint and its paper are often a year apart."""
    return not work.year or any(abs(int(year[:4]) - work.year) <= 1 for year in named.years)
