"""The question that led an asker to a partner, as far as subjects and letters need it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from interfield.models.terms import Terms
from interfield.models.vocabulary import Phrase, Vocabulary, names_a_subject
from interfield.schema.answers import Reading
from interfield.search.evidence import Proof
from interfield.search.needs import is_name
from interfield.search.reading import is_about_the_asker
from interfield.text.sentences import sentences
from interfield.text.tokens import tokens

_LONGEST_NAME = 7
"""The most words of a user's own that name their problem."""
_LONGEST_TERM = 4
_WHAT_WE_WORK_ON = re.compile(
    r"(?:I|we|(?:my|our) \w+)(?: am| are| is|['’]m|['’]re)? "
    r"(?:(?:work|focus|speciali[sz]|interested)\w* (?:on|with|in)|stud(?:y|ies|ying)"
    r"|(?:analy[sz]|breed|build|design|develop|diagnos|grow|investigat|keep|manag|model|monitor|rais|research"
    r"|run|treat)\w*) (?!how|wh|if |to |into |out )([^,;:.?!]+)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Question:
    reading: Reading = field(default_factory=Reading)
    proofs: Sequence[Proof] = ()
    """Who meets each of the reading's needs."""
    text: str = ""
    """The request as it was typed."""

    def stated_by(self, person: int) -> int | None:
        """Return a stated interest of the person's that meets a need, if there is one."""
        interests = (proof.stated(person) for proof in self.proofs if proof.met[person])
        return next((interest for interest in interests if interest is not None), None)


def name_of(problem: str, terms: Terms, vocabulary: Vocabulary) -> Phrase | None:
    """Name a problem in a few of its own words: "pigs" for "We keep pigs".

    If it does not open so plainly, it is named by the corpus's term that it uses most, or else not at all.
    """
    opening = sentences(problem)[0]
    said = (
        found[1].strip()
        if (found := _WHAT_WE_WORK_ON.match(opening))
        else problem.strip(" .") * is_name(problem)
    )
    if said and len(said.split()) <= _LONGEST_NAME and not is_about_the_asker(said) and names_a_subject(said):
        return vocabulary.of_text(said)
    words = tokens(f"{opening}. {problem}")  # The opening is often a title, and counts twice.
    spans = Counter(
        " ".join(words[at : at + length])
        for length in range(1, _LONGEST_TERM + 1)
        for at in range(len(words) - length + 1)
    )
    scores = {
        term: uses * terms.worth[term] * len(phrase.split())
        for term, phrase in enumerate(terms.phrases)
        if (uses := spans[phrase] + spans[f"{phrase}s"] + spans[phrase[:-1]] * phrase.endswith("s"))
    }
    return next(filter(None, map(vocabulary.of_term, sorted(scores, key=lambda term: -scores[term]))), None)
