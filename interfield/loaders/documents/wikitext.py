"""A wiki's markup as plain prose, with the place of each link in it."""

import re
from collections.abc import Callable, Iterator

import mwparserfromhell
from mwparserfromhell import nodes
from mwparserfromhell.wikicode import Wikicode

from interfield import limits
from interfield.loaders.documents.extraction import Paragraph, section_of
from interfield.loaders.documents.windows import window
from interfield.loaders.tidy import clean
from interfield.schema.records import Mention

_NO_PROSE = {"math", "chem", "score", "timeline", "graph", "syntaxhighlight", "source", "templatedata"}
_BESIDE = {"ref", "references", "table", "gallery", "imagemap"}
_NEW_LINE = {"li", "dt", "dd", "tr", "p", "div", "blockquote", "hr"}
_TOO_DEEP = f"the markup is nested more than {limits.DEEPEST_NESTING} deep"
_STYLE = re.compile(r"'{2,}|__[A-Z]+__")
_IMAGE_OPTION = re.compile(r"^(?:\s*(?:[a-z]+|[\dx]+ ?px|\w+ ?=[^|]*)\s*(?:\||$))+")


class WikiLimitError(Exception):
    """A page is past a limit."""


class Prose:
    """One page. Captions, tables, notes and the values given to templates keep their links, but are no prose.

    ``article`` gives the title that a link leads to, or nothing; ``is_media`` tells a picture.
    """

    def __init__(self, source: str, article: Callable[[str], str], is_media: Callable[[str], bool]) -> None:
        self._article, self._is_media = article, is_media
        self._headings: dict[int, str] = {}
        self._paragraphs = [Paragraph()]
        self._links: list[tuple[str, Paragraph, int]] = []
        self._in_list, self._depth = False, 0
        if len(source) > limits.LONGEST_DOCUMENT:
            raise WikiLimitError(f"the page is longer than {limits.LONGEST_DOCUMENT:,} characters")
        if _most_open(source) > limits.DEEPEST_NESTING:
            raise WikiLimitError(_TOO_DEEP)
        try:
            self._write(_parsed(source))
        except RecursionError:
            raise WikiLimitError(_TOO_DEEP) from None

    def text(self) -> str:
        return "\n\n".join(filter(None, (clean(paragraph.text) for paragraph in self._paragraphs)))

    def links(self) -> Iterator[tuple[str, Mention]]:
        """Each linked title. The link's own words follow the mark."""
        for title, paragraph, start in self._links:
            yield title, Mention(window(paragraph.text, start, start), paragraph.section)

    def _write(self, code: Wikicode) -> None:
        self._depth += 1
        if self._depth > limits.DEEPEST_NESTING:
            raise WikiLimitError(_TOO_DEEP)
        for node in code.nodes:
            match node:
                case nodes.Text():
                    self._text(_STYLE.sub("", node.value))
                case nodes.HTMLEntity():
                    self._paragraphs[-1].write(node.normalize())
                case nodes.Wikilink():
                    self._link(node)
                case nodes.ExternalLink() if node.title:
                    self._write(node.title)
                case nodes.Heading():
                    self._heading(node)
                case nodes.Tag():
                    self._tag(node)
                case nodes.Template():
                    for parameter in node.params:
                        self._beside(parameter.value)
        self._depth -= 1

    def _text(self, text: str) -> None:
        if self._in_list and "\n" in text:
            text, self._in_list = text.replace("\n", "\n\n", 1), False
        first, *others = re.split(r"\n\s*\n", text)
        self._paragraphs[-1].write(first)
        for other in others:
            self._begin(other)

    def _link(self, link: nodes.Wikilink) -> None:
        target = re.sub(r"<!--.*?-->", "", str(link.title)).strip()
        if self._is_media(target):
            self._beside(_parsed(_IMAGE_OPTION.sub("", str(link.text or ""))))
        elif title := self._article(target):
            paragraph = self._paragraphs[-1]
            self._links.append((title, paragraph, paragraph.length))
            self._write(link.text or _parsed(target.lstrip(":")))
        elif link.text and not target.lower().startswith("category:"):
            self._write(link.text)

    def _heading(self, heading: nodes.Heading) -> None:
        self._headings = {level: name for level, name in self._headings.items() if level < heading.level}
        self._headings[heading.level] = _STYLE.sub("", heading.title.strip_code())
        self._begin()
        self._write(heading.title)
        self._begin()

    def _tag(self, tag: nodes.Tag) -> None:
        name = str(tag.tag).strip().lower()
        if name in _BESIDE:
            self._beside(_parsed(str(tag.contents)) if name == "gallery" else tag.contents)
        elif name not in _NO_PROSE:
            if name in _NEW_LINE:
                self._begin()
                self._in_list = bool(tag.wiki_markup) and name != "tr"
            elif name in ("td", "th", "br"):
                self._paragraphs[-1].write(" ")
            self._write(tag.contents)

    def _beside(self, code: Wikicode) -> None:
        if "[[" in code:
            prose, in_list = self._paragraphs, self._in_list
            self._paragraphs, self._in_list = [], False
            self._begin()
            self._write(code)
            self._paragraphs, self._in_list = prose, in_list

    def _begin(self, text: str = "") -> None:
        self._paragraphs.append(Paragraph(text, section_of(self._headings.values())))


def _most_open(source: str) -> int:
    """Of braces, and of links. The parser reads the rest of the page again for each that is not closed."""
    braces = links = most = 0
    for mark in re.findall(r"(?<!\\)[{}]|\[\[|\]\]", source):
        braces = max(braces + (mark == "{") - (mark == "}"), 0)
        links = max(links + (mark == "[[") - (mark == "]]"), 0)
        most = max(most, braces // 2, links)
    return most


def _parsed(source: str) -> Wikicode:
    """Quotes are left to a pattern, since one that is never closed would hide the markup after it."""
    code: Wikicode = mwparserfromhell.parse(source, skip_style_tags=True)
    return code
