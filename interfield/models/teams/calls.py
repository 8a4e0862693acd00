"""Keyphrase extraction that proposes a team's needs from the text of a funding call.

As in RAKE, a phrase lies within a run of words that no punctuation or stop word breaks. The loaded papers
then say which parts of a run are terms of a field.
"""

import math
import re
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from interfield import limits
from interfield.errors import InterfieldError
from interfield.models.corpus.corpus import Corpus
from interfield.models.corpus.tfidf import Tfidf
from interfield.models.teams.needs import ENOUGH_PAPERS, papers_showing
from interfield.schema.teams import Proposal, ProposedNeed
from interfield.text.words import content_words, stem

_LISTS = tomllib.loads(Path(__file__).with_name("boilerplate.toml").read_text(encoding="utf-8"))
_ADMINISTRATIVE, _FILLER, _VAGUE = (
    set(_LISTS[name].split()) for name in ("administrative", "filler", "vague")
)
_SET_PHRASES = re.compile(
    "|".join(r"\b" + r"[\s-]+".join(phrase.split()) + r"s?\b" for phrase in _LISTS["phrases"].split(","))
)
_ADDRESS = re.compile(r"(?<!\S)(?:contact:?\s+)?(?:\S*(?:://|@)|www\.)\S*")
_SENTENCE_END = re.compile(r"[.!?]\s|\n\s*\n|\n\s*(?:[-*•]|\d+[.)])\s")
_TOKEN = re.compile(r"[^\W_]+(?:[-'’][^\W_]+)*|\S")

_LONGEST = 3
_LOOKED_UP = 400
_PROPOSED = 6
_LISTED = 8
_LONE_WORD = 0.25
_WELL_KNOWN = 20
_NO_NOUN = ("ed", "able")
_FULL_LINE = 60

Phrase = tuple[str, ...]


class _Term(NamedTuple):
    weight: float
    need: ProposedNeed
    stems: set[str]
    papers: set[int]


def propose(corpus: Corpus, tfidf: Tfidf, call: str) -> Proposal:
    if len(call) > limits.LONGEST_TEXT:
        raise InterfieldError(f"The call is longer than {limits.LONGEST_TEXT:,} characters. Give its scope.")
    runs = Counter(run for run in _runs(call) if _names_a_subject(run))
    if not runs:
        raise InterfieldError("No phrase of the call names a subject. Give the part that states its scope.")
    mentions, spellings = Counter[Phrase](), dict[Phrase, str]()
    for run, count in runs.items():
        for part in _parts(run):
            mentions[_stems(part)] += count
            spellings.setdefault(_stems(part), " ".join(part))
    whole = set(map(_stems, runs))
    looked_up = {
        key: _term(corpus, tfidf, spellings[key], count, whole=key in whole)
        for key, count in mentions.most_common(_LOOKED_UP)
    }

    terms: list[_Term] = []
    for term in sorted(looked_up.values(), key=lambda term: (len(term.papers) < ENOUGH_PAPERS, -term.weight)):
        if term.papers and not any(_alike(term, other) for other in terms):
            terms.append(term)
    missed = {key for key, term in looked_up.items() if not term.papers}
    unmatched = {
        _stems(run): " ".join(run)
        for run in sorted(runs, key=lambda run: -runs[run] * min(len(run), 2))
        if _stems(run) in missed or all(_stems(part) in missed for part in _parts(run))
    }
    needs = [term.need for term in terms[:_PROPOSED] if len(term.papers) >= ENOUGH_PAPERS]
    others = [term.need for term in terms[len(needs) :]]
    return Proposal(needs, others[:_LISTED], list(unmatched.values())[:_LISTED])


def _runs(call: str) -> Iterator[Phrase]:
    """A short line is a heading or an item. A full one was wrapped, and its phrase may go on in the next."""
    plain = unicodedata.normalize("NFKC", call).replace("\N{SOFT HYPHEN}", "").lower()
    lines = _ADDRESS.sub(",", plain).splitlines()
    text = "\n".join(line + "," * (0 < len(line.strip()) < _FULL_LINE) for line in lines)
    for sentence in _SENTENCE_END.split(text):
        words = content_words(sentence)
        if sum(_among(word, _ADMINISTRATIVE) for word in words) >= max(2, len(words) / 4):
            continue
        run: list[str] = []
        for token in [*_TOKEN.findall(_SET_PHRASES.sub(",", sentence)), "."]:
            if content_words(token) and not _among(token, _ADMINISTRATIVE) and not _among(token, _FILLER):
                run.append(token)
            elif run:
                yield tuple(run)
                run = []


def _parts(run: Phrase) -> list[Phrase]:
    """A word alone is a phrase only if the call has it alone, or with vague words."""
    spans = [run[at : at + n] for n in range(_LONGEST, 1, -1) for at in range(len(run) - n + 1)]
    telling = tuple(word for word in run if not _among(word, _VAGUE))
    return [span for span in spans if _names_a_subject(span)] + [telling] * (len(telling) == 1)


def _term(corpus: Corpus, tfidf: Tfidf, text: str, mentions: int, *, whole: bool) -> _Term:
    """It weighs more the more the call says it, the rarer its words, and the more they keep together.

    A whole run weighs double: "electronic health records" rather than "health records".
    """
    papers = set(np.flatnonzero(papers_showing(corpus, text)).tolist())
    stems, weight = np.unique(tfidf.read(text)[0]), 0.0
    if papers:
        together = (len(papers) / tfidf.papers_with[stems].min()) ** 0.25 if len(stems) > 1 else _LONE_WORD
        support = math.log1p(min(len(papers), _WELL_KNOWN))
        weight = math.sqrt(mentions) * tfidf.idf[stems].sum() * together * support * (1 + whole)
    need = ProposedNeed(text, mentions, len(papers))
    return _Term(round(weight, 6), need, set(_stems((text,))), papers)


def _alike(one: _Term, other: _Term) -> bool:
    """Whether most words of one are the other's too, or most of their papers are the same."""
    words = len(one.stems & other.stems) / min(len(one.stems), len(other.stems))
    return max(words, len(one.papers & other.papers) / len(one.papers | other.papers)) > 0.5


def _names_a_subject(phrase: Phrase) -> bool:
    return not all(_among(word, _VAGUE) or word.endswith(_NO_NOUN) for word in phrase)


def _among(word: str, listed: set[str]) -> bool:
    return word in listed or word.removesuffix("s") in listed


def _stems(phrase: Phrase) -> Phrase:
    return tuple(stem(content_words(" ".join(phrase))))
