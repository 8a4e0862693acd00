"""Finding the sentence that holds a citation's mark."""

import re

from interfield.schema.records import MARK

_END = re.compile(r"""[.!?]["”’)]*\s+(?=["“(\[]?(?:[^\W\d_a-z]|\[link\]\]))""")
_ABBREVIATION = re.compile(
    r"(?:\b(?:al|cf|e\.g|i\.e|vs|ca|approx|resp|[Ff]igs?|[Ee]qs?|[Rr]efs?|Sect?|Tab|No|Dr|Prof|St|spp?)|\b[A-Z])$"
)


def sentence_of(context: str) -> str:
    """Cut a context down to the sentences that hold its marks. One with no mark is returned whole."""
    if MARK not in context:
        return context
    first, last = context.index(MARK), context.rindex(MARK)
    cuts = [
        end.end()
        for end in _END.finditer(context)
        if not _ABBREVIATION.search(context, max(end.start() - 8, 0), end.start())
        # A raised number follows the full stop of its sentence, and the next one begins after it.
        and not re.match(rf"{re.escape(MARK)}\s*(?:$|[A-Z])", context[end.end() :])
    ]
    if raised := re.search(rf"[.!?]\s*{re.escape(MARK)}\s+(?=[A-Z])", context[max(last - 2, 0) :]):
        cuts.append(max(last - 2, 0) + raised.end())
    start = max((cut for cut in cuts if cut <= first), default=0)
    return context[start : min((cut for cut in cuts if cut > last), default=len(context))].strip()
