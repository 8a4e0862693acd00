"""Which papers show a team's need. It is strict, since a wrong "covered" costs more than a missed one.

A need is cut into parts at its prepositions, and a paper has to be relevant to every part.
"""

import re
from dataclasses import dataclass

import numpy as np

from interfield.corpus.arrays import Floats
from interfield.search.engine import Search
from interfield.search.hits import Hits
from interfield.search.phrases import is_quoted, phrases
from interfield.search.settings import SHOWS
from interfield.text.tokens import searched

_JOINT = re.compile(
    r"\s(?:for|in|on|with|among|using|under|through|via|from|during|against|applied to|to)\s", re.I
)
_LOOSE_JOINT = re.compile(r"\s(?:of|and|&)\s", re.IGNORECASE)
"""These also stand within terms, such as "internet of things"."""


@dataclass(frozen=True)
class Showing:
    hits: Hits
    """The search for the need as a whole."""
    papers: Floats
    """The relevance of each paper that shows the need, and 0 for the others."""
    parts: list["Showing"]
    """Those of the need's parts, if it has several."""
    joint: bool = True
    """Whether the parts must meet in one paper. In "statistics and ecology" they need not."""


def showing(search: Search, need: str) -> Showing:
    """Commas separate alternatives. The parts are those of the first."""
    first, *others = (_alternative(search, phrase) for phrase in phrases(need) or [need])
    papers = np.max([one.papers for one in (first, *others)], axis=0)
    return Showing(first.hits, papers, first.parts, first.joint)


def _alternative(search: Search, phrase: str) -> Showing:
    whole = _part(search, phrase)
    if len(texts := _parts(search, phrase)) < 2:
        return whole
    parts = [_part(search, text) for text in texts]
    bears_on_all = np.all([part.hits.relevance for part in parts], axis=0)
    papers = np.maximum(np.min([part.papers for part in parts], axis=0), whole.papers * bears_on_all)
    return Showing(whole.hits, papers, parts, bool(_JOINT.search(phrase)) or " of " in phrase)


def _parts(search: Search, phrase: str) -> list[str]:
    def cut(piece: str) -> list[str]:
        is_term = np.count_nonzero(search.corpus.concordance.quoting(piece)) > 1
        return [piece] if is_term else _LOOSE_JOINT.split(piece)

    pieces = [] if is_quoted(phrase) else [part for piece in _JOINT.split(phrase) for part in cut(piece)]
    return list(dict.fromkeys(piece.strip() for piece in pieces if searched(piece)))


def _part(search: Search, phrase: str) -> Showing:
    hits = search.find(phrase)
    papers = hits.relevance * (hits.relevance >= SHOWS)
    papers[search.near_misses(hits, np.flatnonzero(papers * ~hits.phrase.holders))] = 0
    return Showing(hits, papers, [])
