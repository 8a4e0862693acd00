"""An article's XML as paragraphs of plain text, with the place of each marker in them."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from interfield.loaders.documents.extraction import Marker, Paragraph
from interfield.loaders.parsing.xml_records import Element

_STYLES = frozenset({"italic", "bold", "sup", "sub", "sc", "underline", "monospace", "styled-content", "hi"})


@dataclass(frozen=True)
class ElementRules:
    """How a format's elements are printed."""

    blocks: Collection[str]
    """Each is a paragraph of its own, even inside another."""
    spaced: Collection[str]
    """Each stands apart from its neighbours, as a table's cells do."""
    unprinted: Collection[str]
    is_marker: Callable[[Element], bool]
    section: Callable[[Element], str]


def printed(root: Element, layout: ElementRules) -> tuple[list[Paragraph], list[tuple[Element, Marker]]]:
    """Flatten an article to its paragraphs and its unresolved markers, both in the document's order."""
    paragraphs = [Paragraph()]
    markers: list[tuple[Element, Marker]] = []

    def write(element: Element, paragraph: Paragraph) -> None:
        if element.tag in layout.blocks:
            paragraph.write(" ")
            paragraphs.append(paragraph := Paragraph(section=layout.section(element)))
        space = " " if element.tag in layout.spaced else ""
        start = paragraph.length
        paragraph.write(space + (element.text or ""))
        for child in element:
            if child.tag not in layout.unprinted:
                write(child, paragraph)
            paragraph.write(child.tail or "")
        paragraph.write(space)
        if layout.is_marker(element):
            markers.append((element, Marker(paragraph, start, paragraph.length)))

    write(root, paragraphs[0])
    return [paragraph for paragraph in paragraphs if paragraph.text.strip()], markers


def without_namespaces(root: Element) -> Element:
    for element in root.iter("*"):
        element.tag = str(element.tag).rpartition("}")[2]
    return root


def spaced_text(element: Element | None, without: Collection[str] = (), between: str = " ") -> str:
    """The text of an element whose fields may touch, as a surname and its initials often do."""
    if element is None:
        return ""
    text = element.text or ""
    for child in element:
        part = "" if child.tag in without else spaced_text(child, without, between)
        if child.tag not in _STYLES and part and text[-1:] not in ("", *"([-–:/ \n"):
            text += between if text[-1] not in ",;" else " "
        text += part + (child.tail or "")
    return text
