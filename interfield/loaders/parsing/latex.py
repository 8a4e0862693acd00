"""LaTeX, as bibliographies use it, turned into plain text."""

import logging
import re

from pylatexenc.latex2text import LatexNodes2Text, MacroTextSpec, get_default_latex_context_db

logging.getLogger("pylatexenc").addHandler(logging.NullHandler())

_BARE_SIGN = re.compile(r"(?<!\\)([%&])")
_LINK = re.compile(r"\\(?:href\s*\{[^{}]*\}|url\b|mbox\b|texttt\b|textsf\b)")
_COMMAND = re.compile(r"\\[a-zA-Z]+|[\\{}$]")
_FIRST_STAND_IN = 0x100000
"""Unicode's last plane is for private use. It has room for 65,534 stand-ins."""
_PROSE = re.compile(r"\\\w*[ {]*\w*|((?<=\w )\w[\w ,.;:()/+=]{12,}(?= \w)|[\U00100000-\U0010ffff])")
"""The first branch passes over a command and the word that may be its argument."""
_SIGNS = {
    "textless": "<",
    "textgreater": ">",
    "textbar": "|",
    "textunderscore": "_",
    "TeX": "TeX",
    "LaTeX": "LaTeX",
}

_context = get_default_latex_context_db()
_context.add_context_category("signs", [MacroTextSpec(*sign) for sign in _SIGNS.items()], prepend=True)
_decoder = LatexNodes2Text(_context)


def decoded(latex: str) -> str:
    r"""``Erd\H os`` as ``Erdős``. Exports leave ``%`` and ``&`` bare, and mean the signs."""
    if not re.search(r"\\|\$.*\$|~|--|``|''", latex):
        return latex.replace("{", "").replace("}", "")
    # The decoder is slow, and most of an abstract is no LaTeX. So one character stands in for each stretch.
    stretches: dict[int, str] = {}

    def stand_in(stretch: re.Match[str]) -> str:
        if not stretch[1]:
            return stretch[0]
        stretches[code := _FIRST_STAND_IN + len(stretches)] = stretch[0]
        return chr(code)

    try:
        abridged = _PROSE.sub(stand_in, _BARE_SIGN.sub(r"\\\1", _LINK.sub("", latex)))
        return str(_decoder.latex_to_text(abridged)).translate(stretches)
    except (AttributeError, IndexError, KeyError, RecursionError, TypeError, ValueError):
        # The decoder fails in these ways on a command that lacks its arguments.
        return _COMMAND.sub("", latex)


def verbatim(latex: str) -> str:
    """Decode a DOI or a link, keeping its dashes and tildes."""
    return re.sub(r"[\\{}]", "", latex.replace(r"\textunderscore", "_"))
