"""Cutting a text into sentences, and finding the one that holds a citation's mark."""

import re
from itertools import pairwise

from interfield.schema.records import MARK

_END = re.compile(r"""[.!?]["”’)]*\s+(?=["“(\[]?(?:[^\W\d_a-z]|\[link\]\]))""")
_ABBREVIATION = re.compile(
    r"(?:\b(?:al|cf|e\.g|i\.e|vs|ca|approx|resp|[Ff]igs?|[Ee]qs?|[Rr]efs?|Sect?|Tab|No|Dr|Prof|St|spp?)|\b[A-Z])$"
)


def sentences(text: str) -> list[str]:
    cuts = [0, *_cuts(text), len(text)]
    return [text[start:end].strip() for start, end in pairwise(cuts)]


def _cuts(text: str) -> list[int]:
    ends = _END.finditer(text)
    return [end.end() for end in ends if not _ABBREVIATION.search(text, max(end.start() - 8, 0), end.start())]


def sentence_of(context: str) -> str:
    """Cut a context down to the sentences that hold its marks. One with no mark is returned whole."""
    if MARK not in context:
        return context
    first, last = context.index(MARK), context.rindex(MARK)
    # A raised number follows the full stop of its sentence, and the next one begins after it.
    cuts = [cut for cut in _cuts(context) if not re.match(rf"{re.escape(MARK)}\s*(?:$|[A-Z])", context[cut:])]
    if raised := re.search(rf"[.!?]\s*{re.escape(MARK)}\s+(?=[A-Z])", context[max(last - 2, 0) :]):
        cuts.append(max(last - 2, 0) + raised.end())
    start = max((cut for cut in cuts if cut <= first), default=0)
    return context[start : min((cut for cut in cuts if cut > last), default=len(context))].strip()
