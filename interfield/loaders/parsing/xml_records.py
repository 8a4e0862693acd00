"""The records of an XML file one at a time. No DTD and no external entity is ever read."""

import re
from collections.abc import Collection, Iterator
from html.entities import html5
from typing import cast

from lxml import etree

from interfield import limits
from interfield.io.files import File, Gauge
from interfield.loaders.parsing.streaming import chunks

Element = etree._Element

_PROLOG = r"<\?xml\s[^<>]*>|<!DOCTYPE[^<>\[]*(?:\[.*?\]\s*)?>"
# What is never closed is left as it is, to the end, so that it is searched only once.
_TO_REWRITE = re.compile(rf"{_PROLOG}|(<!\[CDATA\[.*?(?:\]\]>|\Z)|<!DOCTYPE.*)|&(\w++;)", re.DOTALL)
_ROOT = '<file xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:mml="http://www.w3.org/1998/Math/MathML">'
"""It declares the prefixes that an article may leave to its DTD."""
_START = re.compile(r"(?:.*\n){0,5}?\s*<[?!\w]")


def has_tag(head: str, pattern: str) -> bool:
    """Whether this is XML with a start tag that begins as the pattern does."""
    return bool(_START.match(head) and re.search(rf"<(?:{pattern})", head))


def elements(file: File, tags: Collection[str]) -> Iterator[tuple[str, Element]]:
    """Each element with one of the tags, in any namespace, and its place. It is emptied after its turn.

    The file is read inside a root of our own, so it may be a fragment, or several documents joined.
    """
    parser = etree.XMLPullParser(
        tag=[f"{{*}}{tag}" for tag in tags], resolve_entities=False, remove_comments=True, remove_pis=True
    )
    parser.feed(_ROOT)
    lines, gauge = 1, Gauge()
    for text in chunks(file, "<", gauge):
        lines += text.count("\n")
        try:
            parser.feed(_TO_REWRITE.sub(_rewritten, text))
            _raise_if_halted(parser)
        except etree.XMLSyntaxError as error:
            raise file.error(_cause(error), f"line {error.lineno}") from error
        for finished in _finished(parser):
            gauge.reset()
            yield finished
    try:
        parser.feed("</file>")
        parser.close()
    except etree.XMLSyntaxError as error:
        raise file.error("the file is cut off. Download or export it again.", f"line {lines}") from error
    yield from _finished(parser)


def text_of(element: Element | None) -> str:
    """All of an element's text, without the markup inside it."""
    return "" if element is None else " ".join("".join(map(str, element.itertext())).split())


def text_at(element: Element, *paths: str) -> str:
    """The text at the first of the paths that has any."""
    return next(filter(None, (text_of(element.find(path)) for path in paths)), "")


def texts_at(element: Element, *paths: str) -> list[str]:
    return [text_of(found) for path in paths for found in element.iterfind(path)]


def _rewritten(found: re.Match[str]) -> str:
    """HTML's named characters, which DBLP's DTD defines too, become numbered ones, and the prolog goes."""
    literal, name = found.groups()
    if name in html5:
        return "".join(f"&#{ord(character)};" for character in html5[name])
    return found[0] if literal or name else "\n" * found[0].count("\n")


def _cause(error: etree.XMLSyntaxError) -> str:
    detail = error.msg.partition(", line ")[0].strip()
    if "Excessive depth" in detail:
        return f"elements are nested more than {limits.DEEPEST_XML} deep. Remove that record."
    if "huge" in detail.lower():
        return f"a text or a tag is longer than {limits.LONGEST_XML_TEXT:,} bytes. Remove that record."
    if re.match("Entity .* not defined", detail):
        return (
            f"the XML is damaged, or defines entities of its own ({detail}). Write the text in their place."
        )
    return f"the XML is damaged ({detail}). Mend it, or export it again."


def _raise_if_halted(parser: etree.XMLPullParser) -> None:
    """At an unknown entity lxml stops reading, and only logs why."""
    for fault in parser.feed_error_log.filter_from_fatals():
        raise etree.XMLSyntaxError(fault.message, fault.type, fault.line, fault.column)  # type: ignore[call-arg]


def _finished(parser: etree.XMLPullParser) -> Iterator[tuple[str, Element]]:
    for _, element in cast(Iterator[tuple[str, Element]], parser.read_events()):
        yield f"line {element.sourceline}", element
        element.clear()
        for node in (element, *element.iterancestors()):
            while node.getprevious() is not None and (parent := node.getparent()) is not None:
                del parent[0]
