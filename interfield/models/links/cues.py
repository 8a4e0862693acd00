"""Cues: the named binary features of a link's sentence, from which its category is predicted.

The paper drops stop words and keeps a bag of the rest. But "we use" and "unlike" are the signal, and so is
where they stand. A name's prefix tells its kind: ``near:we`` is a word beside the link.
"""

import re
import tomllib
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from pathlib import Path

from interfield.schema.records import MARK, Link
from interfield.text.folding import fold
from interfield.text.sentences import sentence_of
from interfield.text.words import content_words, stem

_LINK, _CITE = "§", "¤"
_YEAR = r"(?:19|20)\d\d[a-z]?\b"
_NAME = r"[A-Z][\w'’-]{1,30}"
_AUTHORS = rf"\b{_NAME}(?: et\.? al ?\.?| (?:and|&) {_NAME})?"
_NAMED = re.compile(rf"{_AUTHORS} ?(?:,? ?\( ?{_YEAR} ?\)|,? ?{_YEAR})")
_NUMBERED = re.compile(r"\[ ?\d{1,3}(?: ?[,;–-] ?\d{1,3})* ?\]")
_GROUP = re.compile(rf"(?:[(\[] ?)*[{_LINK}{_CITE}](?:[\d\s,;–()\[\]-]*[{_LINK}{_CITE}])*(?: ?[)\]])*")
_TOKEN = re.compile(rf"[^\W\d_]+|\d+(?:\.\d+)?|[{_LINK}{_CITE},;:%=(]")
_SECTIONS = {
    "introduction": "intro|motivat",
    "background": "related|background|previous|prior|literature|review",
    "method": "method|material|approach|model|procedur|implement|design|data|setup|analys|statist|algor",
    "experiment": "experiment|evaluat",
    "result": "result|finding",
    "discussion": "discuss",
    "conclusion": "conclu|future|summary",
}
_CLASSES = {
    word: name
    for name, words in tomllib.loads(Path(__file__).with_name("word_classes.toml").read_text("utf-8")).items()
    for word in stem(words.split())
}
_NEAR = 4
"""A word is near the link if it is at most this many words away."""
_SHAPE = "shape:"
_PRIOR_VARIANCES = {"class": 0.5, "section": 2.0}


def cues(link: Link) -> list[str]:
    """Return the names of the cues that a link has."""
    sentence = " ".join(sentence_of(link.context).split())
    marked = sentence.replace(_LINK, " ").replace(_CITE, " ").replace(MARK, _LINK)
    marked = _NUMBERED.sub(lambda m: _CITE * len(re.findall(r"\d+", m[0])), _NAMED.sub(_CITE, marked))
    plain = _GROUP.sub(lambda group: f" {_LINK if _LINK in group[0] else _CITE} ", marked)
    tokens = _TOKEN.findall(plain.replace("e.g.", "eg"))
    words = stem(
        ["0" if t[0].isdigit() else t if len(t) == 1 and not t.isalpha() else fold(t) for t in tokens]
    )
    place = words.index(_LINK) if _LINK in words else len(words)
    return [
        *_wording(words, place),
        *_classes(words, place),
        *_shape(marked, tokens, place),
        *_section(link.section),
        *_overlap(link, sentence),
    ]


def is_shape(cue: str) -> bool:
    """Whether a cue describes lengths, counts or positions, as opposed to words."""
    return cue.startswith(_SHAPE)


def prior_variance(cue: str) -> float:
    """Return the prior variance of a cue's weights: less for overlapping word classes, more for a section."""
    kind, named, _ = cue.partition(":")
    return _PRIOR_VARIANCES.get(kind, 1.0) if named else 1.0


def _wording(words: list[str], place: int) -> Iterator[str]:
    """Yield the sentence's words and word pairs, and the words around the link, which is at ``place``."""
    yield from words
    yield from map(" ".join, pairwise(["^", *words]))
    yield from (f"near:{word}" for word in words[max(place - _NEAR, 0) : place + _NEAR + 1])
    yield "before:" + " ".join(words[max(place - 2, 0) : place])
    yield "after:" + " ".join(words[place + 1 : place + 3])


def _classes(words: list[str], place: int) -> Iterator[str]:
    """Yield cues for classes of words, so that what is learned about a word applies to its synonyms."""
    found = [(at, _CLASSES[word]) for at, word in enumerate(words) if word in _CLASSES]
    for at, kind in found:
        yield f"class:{kind}"
        yield f"class:{kind} {'before' if at < place else 'after'}"
        if abs(at - place) <= 2 * _NEAR:
            yield f"class:{kind} {'just' if abs(at - place) <= _NEAR else 'soon'} {at < place}"
    yield from (f"class:{a} {b}" for (i, a), (j, b) in pairwise(found) if j - i <= 3)
    yield from (f"class:{a} & {b}" for a, b in combinations(sorted({kind for _, kind in found}), 2))


def _shape(marked: str, tokens: list[str], place: int) -> Iterator[str]:
    """Yield cues for the sentence's length, how many works it cites, and where the link stands in it."""
    own = next((group for group in _GROUP.findall(marked) if _LINK in group), "")
    yield from _steps("beside", own.count(_CITE), (1, 2, 4))
    yield from _steps("cited", marked.count(_CITE), (1, 2, 3, 5))
    yield from _steps("length", len(tokens), (12, 20, 30, 45))
    yield from _steps("marks", marked.count(_LINK), (2,))
    yield f"{_SHAPE}quarter {4 * place // (len(tokens) + 1)}"
    if own.startswith(("(", "[")):
        yield f"{_SHAPE}bracketed"
    if place > 1 and not tokens[place - 1].islower() and tokens[place - 1].isalpha():
        yield f"{_SHAPE}after a name"


def section_kinds(heading: str) -> list[str]:
    return [kind for kind, pattern in _SECTIONS.items() if re.search(pattern, heading.lower())]


def _section(heading: str) -> Iterator[str]:
    heading = heading.lower()
    yield from (f"section:{kind}" for kind in section_kinds(heading) or ["other"] if heading)
    yield from (f"heading:{word}" for word in stem(content_words(heading)))
    if number := re.match(r"\d\b", heading):
        yield f"heading:{number[0]}"


def _overlap(link: Link, sentence: str) -> Iterator[str]:
    """Yield cues for how many words the sentence and the two titles share."""
    source, target, said = (
        set(stem(content_words(text))) for text in (link.source.title, link.target.title, sentence)
    )
    yield from _steps("titles share", len(source & target), (1, 2, 3))
    yield from _steps("says target", len(said & target), (1, 2, 4))
    yield from _steps("says source", len(said & source), (1, 2, 4))


def _steps(name: str, value: int, steps: Sequence[int]) -> Iterator[str]:
    """Yield a cue for each threshold that a number reaches, such as ``length 12+`` and ``length 20+``."""
    return (f"{_SHAPE}{name} {step}+" for step in steps[: bisect_right(steps, value)])
