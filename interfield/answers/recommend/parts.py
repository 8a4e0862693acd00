"""Reading a longer text in parts. A problem has a subject and a need, and the subject drowns the need.

The papers that match the whole text give its subject. The clauses that stray from it are then matched with
that subject taken out of their vector. They are a part if they lead to other papers, and match those well.
"""

from dataclasses import replace
from itertools import groupby

import numpy as np

from interfield.corpus.arrays import Floats, Mask, row
from interfield.models.encoder.encoder import unit
from interfield.models.encoder.space import Space
from interfield.models.naming import naming_terms
from interfield.models.ranker.context import Context
from interfield.search.engine import Search
from interfield.search.hits import Hits
from interfield.search.settings import PART
from interfield.text.clauses import clauses
from interfield.text.words import content_words

APART = 0.3
"""The cosine between two sets of papers, measured from the corpus's centre, below which they are apart."""

_FEWEST_WORDS = 9
"""A text with fewer content words is never cut into parts."""
_MOST_CLAUSES = 8
_MOST_PARTS = 3
_ON_THE_SUBJECT = 0.6
"""The cosine between a clause's papers and the whole text's, below which the clause strays."""


def parts_of(whole: Hits, search: Search, among: Mask) -> list[Hits]:
    """Return the hits of a text's parts, which is only ``whole`` if it has one subject.

    Otherwise the first is ``whole``, under the words of the clause that is most like it.
    """
    if whole.closeness is None or not whole.votes.any() or len(content_words(whole.need)) < _FEWEST_WORDS:
        return [whole]
    space, pieces = search.meaning.space, clauses(whole.need, _MOST_CLAUSES)
    taken = [direction(space, whole.votes)]
    if len(pieces) < 2:
        pieces, likeness = [whole.need], [0.0]
    else:
        likeness = [float(direction(space, search.find(piece, among).votes) @ taken[0]) for piece in pieces]
    runs = groupby(zip(pieces, likeness, strict=True), lambda piece: piece[1] < _ON_THE_SUBJECT)
    strays = [" ".join(piece for piece, _ in run) for stray, run in runs if stray]
    parts, subject = [replace(whole, need=pieces[np.argmax(likeness)])], unit(_centre(space, whole.votes))
    for text in strays or pieces[-1:]:
        part = search.find(text, among, beside=subject)
        leads_to = direction(space, part.votes)
        if part.fit >= PART and max(leads_to @ other for other in taken) < APART and len(parts) < _MOST_PARTS:
            parts.append(part)
            taken.append(leads_to)
    if len(parts) > 1 and parts[0].need == parts[1].need:  # One clause has both, so their terms name them.
        return [
            replace(
                part,
                need=", ".join(naming_terms(search.terms, part.votes**2, 2, search.corpus.titles)),
            )
            for part in parts
        ]
    return parts if len(parts) > 1 else [whole]


def part_for(context: Context, parts: list[Hits], author: int) -> Hits:
    """Return the part that an author's papers have the most votes for."""
    papers = row(context.corpus.works, author)
    return max(parts, key=lambda part: (part.votes[papers].sum(), part.relevance[papers].max()))


def direction(space: Space, weights: Floats) -> Floats:
    """Return the unit vector from the corpus's centre to the centre of some weighted papers."""
    return unit(_centre(space, weights) - space.centre * weights.any())


def _centre(space: Space, weights: Floats) -> Floats:
    papers = np.flatnonzero(weights)
    return weights[papers] @ space.units(papers) / (weights.sum() or 1)
