"""Articles in JATS, as PubMed Central, Europe PMC and publishers give them, and in the NLM's older DTDs."""

import re
from collections.abc import Iterator
from dataclasses import replace

from interfield.io.files import File
from interfield.loaders.documents import jats_records
from interfield.loaders.documents.extraction import Extraction, Marker, Paragraph, Tally, section_of
from interfield.loaders.documents.markers import DASH, LONGEST_RANGE, numbers_in
from interfield.loaders.documents.markup import Layout, printed, without_namespaces
from interfield.loaders.parsing.xml_records import Element, elements, has_tag, text_at
from interfield.schema.records import Paper, Reference

_BLOCKS = (
    "p title tr caption fig table-wrap list fn ref label sec abstract article-title attrib def-item"
    " boxed-text disp-quote supplementary-material front back body sub-article"
)
_SPACED = "td th break disp-formula term"
_UNPRINTED = "tex-math annotation annotation-xml object-id"
_HEADED = ("sec", "app", "ack", "abstract", "notes", "sub-article", "response")
_USUAL_HEADINGS = {"abstract": "Abstract", "ack": "Acknowledgements"}
_RANGE = re.compile(rf"\s*[\])]?\s*{DASH}+\s*[\[(]?\s*")
_NUMBERS = re.compile(rf"[\[(]?\d+(?:(?:[\s,;\[\]]|{DASH})+\d+)+[\])]?")


def recognises(head: str) -> bool:
    return (
        has_tag(head, r"(?:\w+:)?article[\s>]")
        and has_tag(head, r"(?:\w+:)?(?:front|body|back)[\s>/]")
        and (not has_tag(head, r"(?i:html)[\s>]"))
    )


def read(file: File) -> Extraction:
    tally = Tally()
    for _, element in elements(file, ["article"]):
        paper, _, markers = article(element)
        tally.add_article(replace(paper, title=paper.title or file.path.name), markers)
    return tally.extraction(file, "jats")


def article(root: Element) -> tuple[Paper, list[Paragraph], list[Marker]]:
    """The paper with its reference list, its paragraphs, and the markers in them."""
    works = _Works(without_namespaces(root))
    layout = Layout(_BLOCKS.split(), _SPACED.split(), _UNPRINTED.split(), works.is_marker, _section)
    paragraphs, found = printed(root, layout)
    markers = [marker._replace(works=works.cited_by(element, marker.printed)) for element, marker in found]
    paper = replace(jats_records.paper(root), works_cited=tuple(works.entries))
    return paper, paragraphs, list(_with_ranges(markers))


class _Works:
    """The reference list. One ``ref`` may hold several works, and a marker may point at all or at one."""

    def __init__(self, root: Element) -> None:
        self.entries: list[Reference] = []
        self._by_id: dict[str, list[int]] = {}
        self._by_number: dict[int, list[int]] = {}
        for number, ref in enumerate(root.iter("ref"), 1):
            places = []
            for citation in jats_records.citations(ref):
                places.append(len(self.entries))
                self.entries.append(jats_records.reference(citation))
                self._by_id[citation.get("id", "")] = places[-1:]
            for part in ref.iter("*"):
                self._by_id.setdefault(part.get("id", ""), places)
            self._by_id[ref.get("id", "")] = places
            self._by_number.setdefault(next(iter(numbers_in(text_at(ref, "label"))), number), places)

    def is_marker(self, element: Element) -> bool:
        return element.tag == "xref" and (element.get("ref-type") == "bibr" or bool(self._targets(element)))

    def cited_by(self, element: Element, text: str) -> tuple[int, ...]:
        """One element may print a whole range, and point only at its start or its ends."""
        places = self._targets(element)
        if _NUMBERS.fullmatch(text):
            listed = [place for number in numbers_in(text) for place in self._by_number.get(number, ())]
            if places and set(places) <= set(listed):
                places = listed
        return tuple(dict.fromkeys(places))

    def _targets(self, element: Element) -> list[int]:
        return [place for id in element.get("rid", "").split() for place in self._by_id.get(id, ())]


def _with_ranges(markers: list[Marker]) -> Iterator[Marker]:
    """The marker that ends a range also cites what lies between its ends."""
    for before, marker in zip([None, *markers], markers, strict=False):
        if (
            before
            and before.paragraph is marker.paragraph
            and before.works
            and marker.works
            and marker.works[0] - before.works[-1] <= LONGEST_RANGE
            and re.fullmatch(r"\W*\d{1,4}\W*", marker.printed)
            and _RANGE.fullmatch(marker.paragraph.text, before.end, marker.start)
        ):
            yield marker._replace(works=(*range(before.works[-1] + 1, marker.works[0]), *marker.works))
        else:
            yield marker


def _section(element: Element) -> str:
    above = reversed([part for part in (element, *element.iterancestors()) if part.tag in _HEADED])
    return section_of(
        text_at(part, "title", "*/title-group/article-title", "front/*/title-group/article-title")
        or _USUAL_HEADINGS.get(str(part.tag), "")
        for part in above
    )
