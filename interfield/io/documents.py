"""The text of a document that a person wrote: a PDF, a Word file, a saved web page, or plain text."""

import io
import re
import threading
import zipfile
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

from interfield import limits
from interfield.io.files import File, most_expanded

if TYPE_CHECKING:
    from pypdfium2 import PdfDocument

UNREAD = {".doc", ".odt", ".rtf", ".pages", ".xls", ".xlsx", ".ods", ".numbers", ".ppt", ".pptx"}
_WEB_PAGES = {".html", ".htm", ".xhtml"}
_MARKUP = re.compile(r"\s*<(?:!doctype html|html)\b", re.IGNORECASE)
_AROUND_THE_TEXT = ("script", "style", "noscript", "template", "nav", "footer", "aside", "svg", "select")
_BLOCKS = (
    "p",
    "div",
    "li",
    "br",
    "td",
    "th",
    "dt",
    "dd",
    "section",
    "summary",
    *(f"h{n}" for n in range(1, 7)),
)
_MARGIN = 2
"""Lines at the top and the foot of a page in which a running head may stand."""
_PDFIUM = threading.Lock()
"""PDFium takes one thread at a time, even for different documents."""


def text_of(file: File) -> str:
    """Lines stay as they are wrapped. Running heads and page numbers are left out."""
    if file.path.suffix.lower() in UNREAD:
        raise file.error("this kind of document cannot be read. Save it as PDF, Word (.docx) or plain text.")
    text = _pdf_text(file) if is_pdf(file) else _word_text(file) if is_word(file) else file.text()
    if file.path.suffix.lower() in _WEB_PAGES or _MARKUP.match(text):
        text = _page_text(text)
    if not text.strip():
        cause = (
            "it holds no text, and may be a scan. Run it through OCR."
            if is_pdf(file)
            else "the file is empty."
        )
        raise file.error(cause)
    return text.strip()


def is_pdf(file: File) -> bool:
    with file.open() as stream:
        return bool(re.match(rb"\W*%PDF-\d", stream.read(1024))) or file.path.suffix.lower() == ".pdf"


def is_word(file: File) -> bool:
    return file.path.suffix.lower() == ".docx"


@contextmanager
def opened_pdf(file: File) -> Iterator["PdfDocument"]:
    import pypdfium2

    content = content_of(file)
    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(content)) as document:
            if len(document) > limits.MOST_PAGES:
                raise file.error(f"it has more than {limits.MOST_PAGES:,} pages. Give the part that matters.")
            yield document
    except pypdfium2.PdfiumError as error:
        if "password" in str(error):
            raise file.error("the PDF is locked with a password. Save a copy without one.") from error
        raise file.error("this is no PDF, or is damaged or cut off. Save or download it again.") from error


def _pdf_text(file: File) -> str:
    with opened_pdf(file) as document:
        pages = [
            page.get_textpage().get_text_range().replace("\ufffe", "-\n").splitlines() for page in document
        ]
    margins = Counter(shape for page in pages for shape in {*map(_shape, page[:_MARGIN] + page[-_MARGIN:])})
    return "\n".join(
        line
        for page in pages
        for at, line in enumerate(page)
        if _MARGIN <= at < len(page) - _MARGIN or margins[_shape(line)] <= max(len(pages) / 2, 1)
    )


def _shape(line: str) -> str:
    return re.sub(r"\d+", "0", line.strip())


def _word_text(file: File) -> str:
    """Paragraphs in tables and forms count too, and an item of a list gets its bullet."""
    import docx

    content = io.BytesIO(content_of(file))
    try:
        unpacked = sum(part.file_size for part in zipfile.ZipFile(content).infolist())
        body = (
            docx.Document(content).element.body
            if unpacked <= most_expanded(len(content.getbuffer()))
            else None
        )
    except Exception as error:  # The library passes on those of zip, zlib and XML, and plain ones.
        raise file.error("this is no Word file, or is locked or damaged. Save it again as .docx.") from error
    if body is None:
        raise file.error(f"it unpacks to more than {limits.MOST_EXPANSION} times its size. Save it as PDF.")
    listed = "w:pPr/w:numPr | w:pPr/w:pStyle[starts-with(@w:val, 'List')]"
    return "\n\n".join(
        "• " * bool(paragraph.xpath(listed)) + text
        for paragraph in body.xpath(".//w:p")
        if (text := "".join(run.text for run in paragraph.xpath("w:r | */w:r | w:sdt/*/w:r"))).strip()
    )


def _page_text(markup: str) -> str:
    """Return a web page's title and then its main text, without menus and scripts."""
    from lxml import etree

    page = etree.HTML(" ".join(markup.split()).encode(errors="replace"), etree.HTMLParser(encoding="utf-8"))
    if page is None:
        return ""
    etree.strip_elements(page, *_AROUND_THE_TEXT, with_tail=False)
    for block in page.iter(*_BLOCKS):
        block.text, block.tail = f"\n{block.text or ''}", f"\n{block.tail or ''}"
    text = (
        f"{page.findtext('.//title') or ''}\n{page.xpath('string(//main)') or page.xpath('string(//body)')!s}"
    )
    return "\n\n".join(filter(None, map(str.strip, text.splitlines())))


def content_of(file: File) -> bytes:
    with file.open() as stream:
        content = stream.read(limits.LARGEST_DOCUMENT + 1)
    if len(content) > limits.LARGEST_DOCUMENT:
        raise file.error(
            f"it is larger than {limits.LARGEST_DOCUMENT >> 20} MiB. Save it without its pictures."
        )
    return content
