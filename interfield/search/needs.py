"""The form of a need: a subject's name, a description of one, a list of alternatives, or several needs.

"avian influenza"                          a name
"germs that medicines no longer kill"      a description
"ticks or mosquitoes"                      one need, with alternatives
"machine learning for pig farms"           two needs
"""

import re

import numpy as np

from interfield.corpus.concordance import Concordance
from interfield.search import settings
from interfield.search.cues import cue
from interfield.search.phrases import is_quoted, phrases
from interfield.text.tokens import searched
from interfield.text.words import is_stop_word


def is_name(phrase: str) -> bool:
    """Whether a phrase is worded as the name of a subject, or as a few such names joined.

    >>> is_name("internet of things"), is_name("weeds in the tropics"), is_name("counting sheep from the air")
    (True, True, False)
    """
    return is_quoted(phrase) or all(map(_is_one_name, cue("joint").split(cue("both").sub("", phrase))))


def _is_one_name(phrase: str) -> bool:
    """A name is short, has no little word but "of", and does not begin as "making files smaller" does."""
    words = [word for word in phrase.split() if word not in ("of", "the", "a", "an")]
    is_verbal = len(words) > 2 and words[0].endswith("ing")
    return len(words) <= settings.LONGEST_NAME and not is_verbal and not any(map(is_stop_word, words))


def alternatives(need: str) -> list[str]:
    """
    >>> alternatives("ticks, lice or fleas"), alternatives("telling whether a review is happy or angry")
    (['ticks', 'lice', 'fleas'], ['telling whether a review is happy or angry'])
    """
    listed = phrases(need if '"' in need else re.sub(r"^either\s|,?\s(?:and/)?or\s", ",", need))
    return listed if listed and all(map(is_name, listed)) else [need]


def separate_needs(concordance: Concordance, phrase: str) -> list[str]:
    """Cut a phrase into the subjects that it names, unless papers use it as one term.

    Papers have to use all the pieces but one. Otherwise the phrase is in plain words, and its pieces would
    mean less than it does.
    """

    def is_term(words: str) -> bool:
        return int(np.count_nonzero(concordance.quoting(words) == 1)) >= settings.USES_OF_A_TERM

    listed = cue("both").sub("", phrase)
    if '"' in phrase or " or " in phrase or is_term(phrase):
        return [phrase]
    pieces, start = [], 0
    for joint in cue("joint").finditer(listed):
        before, after = listed[start : joint.start()].split()[-1:], listed[joint.end() :].split()[:1]
        if not (joint[0].strip() in ("to", "and") and is_term(joint[0].join(before + after))):
            pieces.append(listed[start : joint.start()])
            start = joint.end()
    pieces = [cue("frame").sub("", cue("again").sub("", piece)) for piece in [*pieces, listed[start:]]]
    if not all(searched(piece) and is_name(piece) for piece in pieces):
        return [phrase]
    if listed.count(",") >= max(len(pieces) - 2, 1):  # A list is cut whatever papers use.
        return list(dict.fromkeys(pieces))
    if len(pieces) > settings.MOST_PIECES:
        return [phrase]
    is_used = [bool(concordance.showing(piece, whole=True, scattered=False).any()) for piece in pieces]
    is_verbal = not is_term(pieces[0]) and pieces[0].split()[0].endswith("ing")
    return (
        list(dict.fromkeys(pieces))
        if any(is_used) and is_used.count(False) < 2 and not is_verbal
        else [phrase]
    )
