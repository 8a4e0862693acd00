"""Reading a longer text in parts. A problem has a subject and a need, and the subject drowns the need.

The papers that match the whole text give its subject. The clauses that stray from it are then matched with
that subject taken out of their vector. They are a part if they lead to other papers, and match those well.
"""

from dataclasses import replace
from itertools import groupby

import numpy as np

from interfield.corpus.arrays import Floats, row
from interfield.models.encoder.encoder import unit
from interfield.models.encoder.space import Space
from interfield.models.ranker.context import Context
from interfield.search.matching import Match, Matcher
from interfield.text.clauses import clauses
from interfield.text.words import content_words

APART = 0.3
"""The cosine between two sets of papers, measured from the corpus's centre, below which they are apart."""

_FEWEST_WORDS = 9
_MOST_CLAUSES = 8
_MOST_PARTS = 3
_ON_THE_SUBJECT = 0.6
_FIT = 0.75


def parts_of(whole: Match, matcher: Matcher) -> list[Match]:
    """Return the matches of a text's parts, which is only ``whole`` if it has one subject.

    Otherwise the first is ``whole``, under the words of the clause that is most like it.
    """
    if whole.closeness is None or not whole.votes.any() or len(content_words(whole.text)) < _FEWEST_WORDS:
        return [whole]
    space, pieces = matcher.context.space, clauses(whole.text, _MOST_CLAUSES)
    taken = [direction(space, whole.votes)]
    if len(pieces) < 2:
        pieces, likeness = [whole.text], [0.0]
    else:
        likeness = [float(direction(space, matcher.text(piece).votes) @ taken[0]) for piece in pieces]
    runs = groupby(zip(pieces, likeness, strict=True), lambda piece: piece[1] < _ON_THE_SUBJECT)
    strays = [" ".join(piece for piece, _ in run) for stray, run in runs if stray]
    parts, subject = [replace(whole, text=pieces[np.argmax(likeness)])], unit(_centre(space, whole.votes))
    for text in strays or pieces[-1:]:
        part = matcher.beside(text, subject)
        leads_to = direction(space, part.votes)
        if part.fit >= _FIT and max(leads_to @ other for other in taken) < APART and len(parts) < _MOST_PARTS:
            parts.append(part)
            taken.append(leads_to)
    if len(parts) > 1 and parts[0].text == parts[1].text:  # One clause has both, so their terms name them.
        return [
            replace(
                part,
                text=", ".join(matcher.context.terms.used_by(part.votes, 2, matcher.context.corpus.titles)),
            )
            for part in parts
        ]
    return parts if len(parts) > 1 else [whole]


def part_for(context: Context, parts: list[Match], author: int) -> Match:
    """Return the part that an author's papers have the most votes for."""
    papers = row(context.corpus.works, author)
    return max(parts, key=lambda part: (part.votes[papers].sum(), part.bearing[papers].any()))


def direction(space: Space, weights: Floats) -> Floats:
    """Return the unit vector from the corpus's centre to the centre of some weighted papers."""
    return unit(_centre(space, weights) - space.centre * weights.any())


def _centre(space: Space, weights: Floats) -> Floats:
    papers = np.flatnonzero(weights)
    return weights[papers] @ space.units(papers) / (weights.sum() or 1)
