"""Articles in the TEI that GROBID makes of a PDF."""

from dataclasses import replace

from interfield.io.files import File
from interfield.loaders.documents.extraction import Extraction, Marker, Paragraph, Tally, section_of
from interfield.loaders.documents.markers import AuthorYearIndex
from interfield.loaders.documents.markup import ElementRules, printed, spaced_text, without_namespaces
from interfield.loaders.documents.reference_entries import described
from interfield.loaders.parsing.values import first_page, prefixed, year_in
from interfield.loaders.parsing.xml_records import Element, elements, has_tag, text_at, text_of, texts_at
from interfield.schema.records import Institution, Paper, Person, Reference
from interfield.text.names import from_parts

_BLOCKS = "p head div figure figDesc row note item abstract biblStruct bibl teiHeader"
_SPACED = "s cell lb formula label"
_ID = "{http://www.w3.org/XML/1998/namespace}id"


def recognises(head: str) -> bool:
    return has_tag(head, r"(?:\w+:)?(?:TEI|teiCorpus)[\s>]")


def read(file: File) -> Extraction:
    tally = Tally()
    for _, element in elements(file, ["TEI"]):
        paper, _, markers = article(element)
        tally.add_article(replace(paper, title=paper.title or file.path.name), markers)
    return tally.extraction(file, "tei")


def article(root: Element) -> tuple[Paper, list[Paragraph], list[Marker]]:
    """The paper with its reference list, its paragraphs, and the markers in them."""
    listed = without_namespaces(root).iterfind(".//listBibl/*")
    entries = [entry for entry in listed if entry.tag in ("biblStruct", "bibl")]
    works = tuple(map(_reference, entries))
    places = {entry.get(_ID): place for place, entry in enumerate(entries)}
    sections, authors = _sections(root), AuthorYearIndex(works)

    def section(element: Element) -> str:
        return next((sections[part] for part in (element, *element.iterancestors()) if part in sections), "")

    def resolved(element: Element, marker: Marker) -> Marker:
        """A marker that GROBID left without a target may still name an entry."""
        targets = [target.removeprefix("#") for target in element.get("target", "").split()]
        cited = tuple(places[target] for target in targets if target in places)
        return marker._replace(works=cited or authors.cited_in(marker))

    paragraphs, found = printed(root, ElementRules(_BLOCKS.split(), _SPACED.split(), (), _is_marker, section))
    return replace(_paper(root), works_cited=works), paragraphs, [resolved(*pair) for pair in found]


def _is_marker(element: Element) -> bool:
    return element.tag in ("ref", "ptr") and element.get("type") == "bibr"


def _sections(root: Element) -> dict[Element, str]:
    """GROBID does not nest its divisions, so their numbers have to tell which lies in which."""
    sections = dict.fromkeys(root.iter("abstract"), "Abstract")
    for part in root.iterfind("text/*"):
        path: list[str] = []
        chapter = ""
        for div in part.iter("div"):
            head = div.find("head")
            number = [] if head is None else head.get("n", "").replace(".", " ").split()
            if outer := [text_at(one, "head") for one in div.iterancestors("div") if text_at(one, "head")]:
                path = [*reversed(outer), text_of(head)]
            elif number:
                path = [*(path[: len(number) - 1] if number[0] == chapter else []), text_of(head)]
                chapter = number[0]
            elif head is not None:
                path = [*(path[:2] if chapter else []), text_of(head)]
            sections[div] = section_of(path)
    return sections


def _paper(root: Element) -> Paper:
    own = root.find("teiHeader/fileDesc/sourceDesc/biblStruct")
    work = Reference() if own is None else _reference(own)
    authors = [] if own is None else own.findall("analytic/author")
    return Paper(
        id=work.id,
        title=text_at(root, "teiHeader/fileDesc/titleStmt/title") or work.title,
        authors=tuple(_author(author) for author in authors if author.find("persName") is not None),
        abstract=" ".join(spaced_text(p) for p in root.iterfind("teiHeader//abstract//p"))
        or text_at(root, "teiHeader//abstract"),
        year=work.year or _year(root.find("teiHeader/fileDesc/publicationStmt/date")),
        venue="" if own is None else text_at(own, "monogr/title"),
        volume=work.volume,
        page=work.page,
        doi=work.doi,
        keywords=tuple(texts_at(root, "teiHeader//keywords/term")),
    )


def _author(author: Element) -> Person:
    given = " ".join(texts_at(author, "persName/forename"))
    return replace(
        from_parts(text_at(author, "persName/surname"), given, text_at(author, "persName/genName")),
        orcid=text_at(author, "idno[@type='ORCID']"),
        email=text_at(author, "email"),
        institutions=tuple(map(Institution, texts_at(author, "affiliation/orgName[@type='institution']"))),
    )


def _reference(entry: Element) -> Reference:
    if entry.tag == "bibl":
        return described(text_of(entry))
    pages = entry.find(".//biblScope[@unit='page']")
    return Reference(
        id=prefixed("pubmed", text_at(entry, ".//idno[@type='PMID']")),
        doi=text_at(entry, ".//idno[@type='DOI']", ".//idno[@type='doi']"),
        title=text_at(entry, "analytic/title", "monogr/title[@level='m']"),
        year=_year(entry.find(".//imprint/date")),
        author=text_at(entry, ".//author//surname", ".//editor//surname"),
        volume=text_at(entry, ".//biblScope[@unit='volume']"),
        page="" if pages is None else pages.get("from") or first_page(text_of(pages)),
        text=text_at(entry, "note[@type='raw_reference']") or spaced_text(entry),
    )


def _year(date: Element | None) -> int | None:
    return None if date is None else year_in(f"{date.get('when', '')} {text_of(date)}")
