"""The articles and redirects in an export or a dump of a MediaWiki site."""

import html
import logging
import re
from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit

from interfield import limits
from interfield.io.files import File
from interfield.loaders.documents.extraction import Extraction, Tally
from interfield.loaders.documents.markup import without_namespaces
from interfield.loaders.documents.wikitext import Prose, WikiLimitError
from interfield.loaders.parsing.xml_records import Element, elements, has_tag, text_at, text_of
from interfield.loaders.tidy import clean
from interfield.schema.records import Mention, Page, Reference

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
