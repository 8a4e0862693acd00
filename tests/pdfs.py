"""Real PDF and Word files, made from text."""

import docx
from matplotlib import rc_context
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure


def pdf(path, *pages):
    """A page is a list of lines. A line is its text, or (x, y, size, text) in points from the top left."""
    with rc_context({"pdf.fonttype": 42, "text.parse_math": False}), PdfPages(path) as document:
        for lines in pages:
            figure = Figure((595 / 72, 842 / 72))
            for number, line in enumerate(lines):
                x, y, size, text = (60, 60 + 13 * number, 10, line) if isinstance(line, str) else line
                figure.text(x / 595, 1 - y / 842, text, size=size)
            document.savefig(figure)
    return path


def word(path, text):
    """Lines that begin with a dash become the items of a list."""
    document = docx.Document()
    for line in filter(None, text.splitlines()):
        document.add_paragraph(line.removeprefix("- "), "List Bullet" if line.startswith("- ") else None)
    document.save(path)
    return path
