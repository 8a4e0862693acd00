"""Real PDF and Word files, made from text."""

import html
import re

import docx
from matplotlib import rc_context
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path
from pypdf import PdfWriter


def pdf(path, *pages):
    """A page is a list of lines. A line is its text, or (x, y, size, text) in points from the top left.

    A text with a ``^`` has superscripts, written as in ``Ann Lee^{1,a}``.
    """
    with rc_context({"pdf.fonttype": 42, "text.parse_math": False}), PdfPages(path) as document:
        for lines in pages:
            figure = Figure((595 / 72, 842 / 72))
            for number, line in enumerate(lines):
                x, y, size, text = (60, 60 + 13 * number, 10, line) if isinstance(line, str) else line
                for at, part in enumerate(re.split(r"\^\{(.*?)\}", text)):
                    font = FontProperties(size=size * (0.65 if at % 2 else 1))
                    figure.text(x / 595, 1 - (y - 0.35 * size * (at % 2)) / 842, part, font=font)
                    x += (
                        text_to_path.get_text_width_height_descent(part, font, False)[0] if "^" in text else 0
                    )
            document.savefig(figure)
    return path


def with_xmp(path, title="", creators=(), doi=""):
    """Give a PDF an XMP packet, as publishers do."""
    writer = PdfWriter(path)
    names = "".join(f"<rdf:li>{html.escape(name)}</rdf:li>" for name in creators)
    writer.xmp_metadata = f"""<x:xmpmeta xmlns:x="adobe:ns:meta/">
        <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
        <rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/"
            xmlns:prism="http://prismstandard.org/namespaces/basic/2.0/" prism:doi="{doi}">
        <dc:title><rdf:Alt><rdf:li xml:lang="x-default">{title}</rdf:li></rdf:Alt></dc:title>
        <dc:creator><rdf:Seq>{names}</rdf:Seq></dc:creator>
        </rdf:Description></rdf:RDF></x:xmpmeta>""".encode()
    writer.write(path)
    return path


def turned(path, degrees, content_too):
    """Set ``/Rotate``. With ``content_too`` the text is drawn sideways, and so shown upright."""
    writer = PdfWriter(path)
    for page in writer.pages:
        if content_too:
            page.rotate(-degrees).transfer_rotation_to_content()
        page.rotate(degrees)
    writer.write(path)
    return path


def word(path, text):
    """Lines that begin with a dash become the items of a list."""
    document = docx.Document()
    for line in filter(None, text.splitlines()):
        document.add_paragraph(line.removeprefix("- "), "List Bullet" if line.startswith("- ") else None)
    document.save(path)
    return path
