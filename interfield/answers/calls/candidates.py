"""The phrases of a call that could be its needs, each with how much the call dwells on it."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby

from interfield.answers.calls.scope import Scope, is_boilerplate, is_stock
from interfield.text.noun_phrases import can_end_a_phrase, is_participle, noun_phrases
from interfield.text.tokens import form
from interfield.text.words import stem

_LONGEST = 4
"""Words in a phrase."""
IN_THE_TITLE = 3.0
"""What a mention counts for there. One in the scope counts for 1."""
_WITHOUT_ITS_START, _WITHOUT_ITS_END = 0.4, 0.2
"""What it counts for as a piece of a longer phrase, whose last word says what kind of thing it is."""
_EXPERTISE = re.compile(
    r"\b(?:must|should|needs?|requires?)\b.{0,60}\bexpertise in\b(.{0,400}?)(?: to | so |$)", re.IGNORECASE
)
_SHORT_FORM = r"\b([A-Z][A-Za-z]{0,5}[A-Z])s?\b"
_DEFINITION = re.compile(rf" \({_SHORT_FORM}\)")
_IN_CAPITALS = re.compile(r"[A-Z]+ [A-Z]+ [A-Z]")
_PLAIN = re.compile(r"(?:^|(?<=-))[A-Z][a-z]+\b")


@dataclass(eq=False)
class Candidate:
    stems: frozenset[str]
    subject: frozenset[str]
    """The stems of those of its words that are no stock words."""
    in_title: bool
    """The title has all of those."""
    sentence: str
    """The first that has it."""
    spellings: Counter[str] = field(default_factory=Counter)
    mentions: float = 0
    preceded_by: set[str] = field(default_factory=set)
    """The words before it in a noun phrase, and "" if it opens one."""
    required: bool = False
    """The call asks for expertise in it."""

    @property
    def text(self) -> str:
        return max(self.spellings, key=self.spellings.__getitem__)

    @property
    def is_a_stump(self) -> bool:
        """Whether it always follows the same word, as "intelligence careers" does."""
        return " " in self.text and len(self.preceded_by) == 1 and "" not in self.preceded_by


def candidates(scope: Scope) -> list[Candidate]:
    """Return the noun phrases and their pieces, less boilerplate and the names of bodies."""
    of_title = frozenset().union(*map(_stems, re.findall(r"\w+", scope.title)))
    found: dict[frozenset[str], Candidate] = {}
    for sentence, weight, asked, run in _mentions(scope):
        for before, words, share in _pieces(run):
            stems, phrase = frozenset().union(*map(_stems, words)), " ".join(words)
            is_asked = share == 1 and phrase.lower() in asked
            subject = frozenset().union(*map(_subject_stems, words))
            if not subject and words[1:] and share == 1 and (is_asked or weight == IN_THE_TITLE):
                subject = stems  # Stock words can name a subject too, as in "data science".
            if subject and stems not in found:
                found[stems] = Candidate(stems, subject, subject <= of_title, sentence)
            if one := found.get(stems):
                one.spellings[phrase] += 1
                one.preceded_by.add(before)
                one.mentions += weight * share
                if is_asked and not one.required:
                    one.required, one.sentence = True, sentence
    return [one for one in found.values() if not one.is_a_stump]


def _mentions(scope: Scope) -> Iterator[tuple[str, float, str, list[str]]]:
    """Yield each noun phrase, after its sentence, its weight, and any expertise that the sentence lists."""
    long_forms = _long_forms(" ".join([scope.title, *scope.sentences]))

    def spelt_out(short: re.Match[str]) -> str:
        """A compound such as "AI-based" stays as it is, unless it names a body."""
        long = long_forms.get(short[1], short[0])
        return short[0] if short[2] and long != "," else long

    for sentence, weight in [(scope.title, IN_THE_TITLE), *scope.sentences.items()]:
        is_title = weight == IN_THE_TITLE
        read = sentence.capitalize() if sentence.isupper() and _IN_CAPITALS.search(sentence) else sentence
        read = re.sub(r"\([^()]*\)", ",", read) if is_title else _DEFINITION.sub("", read)
        read = re.sub(rf"{_SHORT_FORM}(-\w+)?", spelt_out, read)
        asked = listed[1].lower() if (listed := _EXPERTISE.search(read)) else ""
        for run in _runs(read, scope.title, is_title):
            yield sentence, weight, asked, run


def _pieces(run: list[str]) -> Iterator[tuple[str, list[str], float]]:
    """Yield the parts of a noun phrase that are phrases too: the word before, the part, and its share."""
    opening = max(int(is_participle(run[0])), len(run) - _LONGEST)
    for start in range(len(run)):
        share = 1 if start == opening else _WITHOUT_ITS_START
        before = run[start - 1] if start > opening else ""
        for end in range(start + 1, min(start + _LONGEST, len(run)) + 1):
            if can_end_a_phrase(run[end - 1]):
                yield before, run[start:end], share if end == len(run) else share * _WITHOUT_ITS_END


@lru_cache(1 << 16)
def _subject_stems(word: str) -> frozenset[str]:
    """Return the stems of a word, or of its parts between hyphens, that are no stock words."""
    parts = [] if is_stock(word.lower()) else word.lower().split("-")
    return frozenset().union(*(_stems(part) for part in parts if not is_stock(part)))


@lru_cache(1 << 16)
def _stems(word: str) -> frozenset[str]:
    return frozenset(stem([form(part) for part in word.lower().split("-")]))


def _runs(sentence: str, title: str, is_title: bool) -> Iterator[list[str]]:
    """Yield a sentence's noun phrases, cut at boilerplate and at abbreviations that the title lacks."""

    def belongs(word: str) -> bool:
        return not is_boilerplate(word.lower()) and (word in title or not re.match(_SHORT_FORM, word))

    for words in noun_phrases(sentence):
        if _is_a_body(words) and not is_title:  # There, capitals mark no name.
            continue
        runs = (run for kept, run in groupby(words, belongs) if kept)
        yield from ([_PLAIN.sub(lambda part: part[0].lower(), word) for word in run] for run in runs)


def _is_a_body(words: list[str]) -> bool:
    """Whether they name an organisation or a policy, as "Mouse Phenotyping Consortium" does."""
    capitalised = [word for word in words if word[0].isupper()]
    return len(capitalised) > 1 and is_stock(capitalised[-1].lower())


def _long_forms(text: str) -> dict[str, str]:
    """Return what each abbreviation that the text defines stands for. That of a body stands for a comma."""
    found: dict[str, str] = {}
    for short in _DEFINITION.finditer(text):
        before = text[max(short.start() - 100, 0) : short.start()].split()[-len(short[1]) - 3 :]
        for words in (before[-count:] for count in range(1, len(before) + 1)):
            if re.match(".*".join(short[1]), " ".join(words), re.IGNORECASE):
                found.setdefault(short[1], "," if _is_a_body(words) else " ".join(words).lower())
                break
    return found
