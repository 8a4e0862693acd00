"""Articles in JATS, as PubMed Central, Europe PMC and publishers give them, and in the NLM's older DTDs."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import unquote

from interfield.io.files import File
from interfield.loaders.documents.extraction import Extraction, Marker, Paragraph, Tally, section_of
from interfield.loaders.documents.markers import DASH, LONGEST_RANGE, numbers_in
from interfield.loaders.documents.markup import ElementRules, printed, spaced_text, without_namespaces
from interfield.loaders.documents.reference_entries import described
from interfield.loaders.parsing.addresses import institutions_in
from interfield.loaders.parsing.values import first_page, prefixed, year_in
from interfield.loaders.parsing.xml_records import Element, elements, has_tag, text_at, text_of, texts_at
from interfield.loaders.tidy import bare_doi, bare_orcid, clean
from interfield.schema.records import Institution, Paper, Person, Reference
from interfield.text.names import any_order, from_parts, name_of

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
    layout = ElementRules(_BLOCKS.split(), _SPACED.split(), _UNPRINTED.split(), works.is_marker, _section)
    paragraphs, found = printed(root, layout)
    markers = [marker._replace(works=works.cited_by(element, marker.printed)) for element, marker in found]
    paper = replace(paper_of(root), works_cited=tuple(works.entries))
    return paper, paragraphs, list(_with_ranges(markers))


class _Works:
    """The reference list. One ``ref`` may hold several works, and a marker may point at all or at one."""

    def __init__(self, root: Element) -> None:
        self.entries: list[Reference] = []
        self._by_id: dict[str, list[int]] = {}
        self._by_number: dict[int, list[int]] = {}
        for number, ref in enumerate(root.iter("ref"), 1):
            places = []
            for citation in citations(ref):
                places.append(len(self.entries))
                self.entries.append(reference(citation))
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


_CITATIONS = ("element-citation", "mixed-citation", "nlm-citation", "citation")
_NO_PERSON = ("collab", "collab-alternatives", "anonymous")
_HREF = "{http://www.w3.org/1999/xlink}href"


def paper_of(article: Element) -> Paper:
    meta = article.find("front/article-meta")
    if meta is None:
        return Paper("", ())
    years = [year_in(text) for text in texts_at(meta, "pub-date/year")]
    notes = _Notes(meta)
    return Paper(
        id=prefixed("pubmed", text_at(meta, "article-id[@pub-id-type='pmid']")),
        title=clean(spaced_text(meta.find("title-group/article-title"), without=("xref", "fn", "tex-math"))),
        authors=tuple(
            _author(one, notes) for one in meta.iterfind("contrib-group/contrib") if _is_author(one)
        ),
        abstract=_abstract(meta),
        year=min(filter(None, years), default=None),
        venue=text_at(article, "front/journal-meta//journal-title", "front/journal-meta/journal-id"),
        volume=text_at(meta, "volume"),
        page=text_at(meta, "fpage", "elocation-id"),
        doi=text_at(meta, "article-id[@pub-id-type='doi']"),
        keywords=tuple(texts_at(meta, "kwd-group/kwd")),
    )


def citations(ref: Element) -> list[Element]:
    """The works of one entry. One work may be given twice: field by field, and as it is printed."""
    return next(filter(None, (list(ref.iter(tag)) for tag in _CITATIONS)), [ref])


def reference(citation: Element) -> Reference:
    text = clean(spaced_text(citation, without=("label",)))
    title = text_at(citation, ".//article-title", ".//chapter-title", ".//data-title", ".//part-title")
    source, volume = text_at(citation, ".//source"), text_at(citation, ".//volume")
    guessed = Reference() if title or source else described(text)
    links = [f"{text_of(link)} {unquote(link.get(_HREF, ''))}" for link in citation.iter("ext-link", "uri")]
    dois = [text_at(citation, ".//*[@pub-id-type='doi']"), *links, text]
    pmid = text_at(citation, ".//*[@pub-id-type='pmid']")
    if (linked := citation.find(".//ext-link[@ext-link-type='pmid']")) is not None:
        pmid = pmid or linked.get(_HREF) or text_of(linked)
    is_journal = volume or "journal" in (citation.get("publication-type"), citation.get("citation-type"))
    return Reference(
        id=prefixed("pubmed", pmid),
        doi=next(filter(None, map(bare_doi, dois)), ""),
        title=(title or ("" if is_journal else source) or guessed.title).rstrip("."),
        year=year_in(text_at(citation, ".//year")) or guessed.year,
        author=text_at(citation, ".//surname", ".//collab") or guessed.author or _family(citation),
        volume=volume or guessed.volume,
        page=first_page(text_at(citation, ".//fpage", ".//elocation-id", ".//page-range")) or guessed.page,
        text=text,
    )


def _family(citation: Element) -> str:
    name = text_at(citation, ".//string-name")
    return " ".join(name_of(any_order(name)).family) if name else ""


def _abstract(meta: Element) -> str:
    """The plain one, where there is also a digest or a teaser."""
    abstracts = sorted(meta.iterfind("abstract"), key=lambda one: "abstract-type" in one.attrib)
    paragraphs = [text_of(paragraph) for one in abstracts[:1] for paragraph in one.iter("p")]
    return " ".join(text for text in paragraphs if not text.startswith("DOI:")) or text_at(meta, "abstract")


def _is_author(contrib: Element) -> bool:
    group = contrib.getparent()
    kind = contrib.get("contrib-type") or ("" if group is None else group.get("content-type")) or "author"
    return kind.lower().startswith("author") and not any(child.tag in _NO_PERSON for child in contrib)


class _Notes:
    """The affiliations and the notes on correspondence, which authors point to."""

    def __init__(self, meta: Element) -> None:
        notes = enumerate(meta.iter("aff", "aff-alternatives", "corresp"))
        self._by_id = {note.get("id"): (place, note) for place, note in notes}
        self._pointers = Counter(id for xref in meta.iter("xref") for id in set(xref.get("rid", "").split()))
        self._common: dict[Element | None, list[Element]] = {}
        if meta.find(".//xref[@ref-type='aff']") is None:
            for group in meta.iterfind("contrib-group"):
                places = group.findall("aff") or meta.findall("aff")
                self._common[group] = places if len(places) == 1 else []

    def of(self, contrib: Element) -> list[Element]:
        ids = {id for part in (contrib, *contrib.iter("xref")) for id in part.get("rid", "").split()}
        return [note for _, note in sorted(self._by_id[id] for id in ids if id in self._by_id)]

    def email(self, contrib: Element) -> str:
        """The address in a note, if the note has one address and is for one author."""
        for note in self.of(contrib):
            is_own = note.tag == "corresp" and self._pointers[note.get("id", "")] == 1
            if is_own and len(emails := texts_at(note, ".//email")) == 1:
                return emails[0]
        return ""

    def common(self, contrib: Element) -> list[Element]:
        """An affiliation that stands alone is every author's."""
        return self._common.get(contrib.getparent(), [])


def _author(contrib: Element, notes: _Notes) -> Person:
    family, given, suffix = (text_at(contrib, f".//{part}") for part in ("surname", "given-names", "suffix"))
    person = (
        from_parts(family, given, suffix)
        if family
        else any_order(given or text_at(contrib, ".//string-name"))
    )
    places = [*contrib.iter("aff"), *(aff for note in notes.of(contrib) for aff in note.iter("aff"))]
    addresses = [
        *texts_at(contrib, "contrib-id"),
        *(one.get(_HREF, "") for one in contrib.iter("ext-link", "uri")),
    ]
    return replace(
        person,
        orcid=next(filter(None, map(bare_orcid, addresses)), ""),
        email=text_at(contrib, ".//email") or notes.email(contrib),
        institutions=tuple(one for aff in places or notes.common(contrib) for one in _institutions(aff)),
    )


def _institutions(aff: Element) -> tuple[Institution, ...]:
    address = spaced_text(aff, ("label", "sup", "institution-id", "email"), between=", ")
    rors = (id for id in texts_at(aff, ".//institution-id") if "ror.org/" in id)
    return institutions_in(clean(" ".join([address, *rors])))
