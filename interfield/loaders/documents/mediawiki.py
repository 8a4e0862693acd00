"""The articles, links and redirects in an export or a dump of a MediaWiki site."""

import html
import logging
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit

import mwparserfromhell
from mwparserfromhell import nodes
from mwparserfromhell.wikicode import Wikicode

from interfield import limits
from interfield.io.files import File
from interfield.loaders.documents.extraction import Extraction, Paragraph, Tally, section_of, window
from interfield.loaders.documents.markup import without_namespaces
from interfield.loaders.parsing.xml_records import Element, elements, has_tag, text_at, text_of
from interfield.loaders.tidy import clean
from interfield.schema.records import Mention, Page, Reference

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
        """Yield each linked title with its context, in which the link's own words follow the mark."""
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


_log = logging.getLogger("interfield")

_LONGEST_TITLE = 255
"""MediaWiki allows no more bytes in one."""
_MEDIA = ("file", "image")
_NAMESPACES = "media|special|talk|user|project|file|image|mediawiki|template|help|category|module|wp|wt"
_OTHER_WIKIS = (
    "w|wikipedia|wikt|wiktionary|n|wikinews|b|wikibooks|q|wikiquote|s|wikisource|species|wikispecies|v"
    "|wikiversity|voy|wikivoyage|d|wikidata|c|commons|m|meta|metawikimedia|mw|wmf|foundation|phab|simple"
    "|doi|arxiv|hdl|rfc|imdbname|imdbtitle|google|oeis|https?"
)
_ELSEWHERE = re.compile(rf"(?i:(?:{_NAMESPACES})(?: talk)?|{_OTHER_WIKIS})|[a-z]{{2,3}}(?:-[a-z]+)*")
"""Every wiki knows the English names. No export lists interwiki prefixes, so a language is told by shape."""
_REDIRECT = re.compile(r"\s*#REDIRECT\s*:?\s*\[\[([^\]|]+)", re.IGNORECASE)


@dataclass
class _Site:
    name: str = "wiki"
    capitalises: bool = True
    namespaces: dict[str, str] = field(default_factory=dict)
    """The key of each that holds no articles, by its name in lower case."""

    def article(self, target: str) -> str:
        """The title as the wiki stores it, or nothing if the target is no article of this wiki."""
        title = clean(html.unescape(unquote(target)).partition("#")[0].replace("_", " ")).strip(
            "\u200e\u200f"
        )
        title = title.removeprefix(":").strip()
        prefix, colon, _ = (part.strip() for part in title.partition(":"))
        if colon and (prefix.lower() in self.namespaces or _ELSEWHERE.fullmatch(prefix)):
            return ""
        if re.search(r"[{}<>\[\]]", title) or len(title) > _LONGEST_TITLE:
            return ""
        return title[:1].upper() + title[1:] if self.capitalises and len(title[:1].upper()) == 1 else title

    def is_media(self, target: str) -> bool:
        prefix = target.partition(":")[0].strip().lower()
        return ":" in target and (prefix in _MEDIA or self.namespaces.get(prefix) == "6")

    def id(self, title: str) -> str:
        return f"wiki:{self.name}/{title}"


def recognises(head: str) -> bool:
    return has_tag(head, r"mediawiki[\s>]")


def read(file: File) -> Extraction:
    tally, site = Tally(), _Site()
    for place, element in elements(file, ["siteinfo", "page"]):
        if without_namespaces(element).tag == "siteinfo":
            site = _site(element)
            continue
        try:
            page = _page(element, site)
        except WikiLimitError as error:
            _log.warning(
                "%s", file.error(f"{error}, so the page is passed over. Mend it in the wiki.", place)
            )
            continue
        if page:
            tally.pages.append(page)
            tally.markers += sum(len(link.mentions) for link in page.links)
    if not tally.pages:
        raise file.error("this export holds no articles. Export pages of the wiki's main namespace.")
    return tally.extraction(file, "mediawiki")


def _site(info: Element) -> _Site:
    host = urlsplit(text_at(info, "base").replace("[", "").replace("]", "")).netloc
    keys = {text_of(one).lower(): one.get("key", "") for one in info.iter("namespace")}
    return _Site(
        name=text_at(info, "dbname") or host or text_at(info, "sitename") or "wiki",
        capitalises=text_at(info, "case") != "case-sensitive",
        namespaces={name: key for name, key in keys.items() if not _holds_articles(key)},
    )


def _holds_articles(namespace: str) -> bool:
    """The main namespace does, and so do those that a site adds, from 100 on. Odd ones are for talk."""
    return namespace == "0" or bool(re.fullmatch(r"[1-9]\d+[02468]", namespace))


def _page(page: Element, site: _Site) -> Page | None:
    title, namespace = text_at(page, "title"), text_at(page, "ns")
    if not title or not (_holds_articles(namespace) if namespace else site.article(title)):
        return None
    title = site.article(title) or title
    if len(site.id(title)) > limits.LONGEST_ID:
        raise WikiLimitError(f"the page's name is longer than {limits.LONGEST_ID:,} characters")
    # The sort is stable, so the last one wins where there are no times.
    revisions = sorted(page.iterfind("revision"), key=lambda revision: text_at(revision, "timestamp"))
    if revisions and text_at(revisions[-1], "model") not in ("", "wikitext"):
        return None
    source = (revisions[-1].findtext("text") if revisions else "") or ""
    marked, written = page.find("redirect"), _REDIRECT.match(source)
    if marked is not None or written:
        target = site.article(
            ("" if marked is None else marked.get("title")) or (written[1] if written else "")
        )
        return Page(site.id(title), title, redirect=site.id(target)) if target else None
    prose = Prose(source, site.article, site.is_media)
    mentions: dict[str, list[Mention]] = {}
    for target, mention in prose.links():
        if target != title:
            mentions.setdefault(target, []).append(mention)
    links = (Reference(site.id(name), title=name, mentions=tuple(found)) for name, found in mentions.items())
    return Page(site.id(title), title, prose.text(), tuple(links))
