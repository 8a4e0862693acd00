"""Drafts of a first letter, filled in from the evidence. Interfield sends nothing.

A letter says what the sender's problem is, which one paper made them write, and what small thing they ask.
"""

import re
import textwrap
from dataclasses import dataclass

from interfield.answers.introductions import Chain, cite
from interfield.answers.together.question import Question
from interfield.corpus.arrays import place_of
from interfield.corpus.directory import Directory
from interfield.schema.answers import Profile, Subject
from interfield.schema.together import Letter
from interfield.search.needs import is_name
from interfield.search.reading import is_about_the_asker, opening
from interfield.text.sentences import sentences
from interfield.text.tokens import searched

_LONGEST_OPENING = 400
"""The most characters of a user's text that go into a letter, so that a proposal is not given away."""
_AFTER_A_HEADING = re.compile(r"\n\s*(?=[A-Z])")
_BLANK = "[Say here how their work could help yours. The loaded papers do not show it.]"


@dataclass(frozen=True)
class Drafts:
    directory: Directory
    question: Question
    subject: Subject | None
    """The best subject, if there is any."""
    paper: int | None
    """The partner's paper, or their stated interest, that is the reason to write."""

    def letters(self, asker: int, partner: int, chains: list[Chain]) -> list[Letter]:
        """Return a letter to the partner, and one to each co-author who has written with both."""
        sender, person = self.directory.profile(asker), self.directory.profile(partner)
        mutual = [chain for chain in chains if len(chain.papers) == 2]
        return [
            self._to_partner(sender, person, mutual),
            *(self._to_introducer(sender, person, chain) for chain in mutual),
        ]

    def _to_partner(self, sender: Profile, person: Profile, mutual: list[Chain]) -> Letter:
        corpus, best = self.directory.corpus, self.subject
        whose = "our" if best and best.yours == best.theirs else "your"
        work = f"your work on {best.brings}" if best else "your work"
        grounds = [work] * bool(best)
        is_stated = self.paper is not None and bool(corpus.is_stated[self.paper])
        kind = "stated interest in" if is_stated else "paper"
        grounds += [] if self.paper is None else [f"{whose} {kind} {cite(corpus, self.paper)}"]
        why = [f"I am writing because of {', and in particular '.join(grounds)}."] * bool(grounds)
        why += [_BLANK] * (not (best or is_stated))
        why += [f"We have both written with {corpus.author_names[chain.authors[1]]}." for chain in mutual[:1]]
        request = (
            f"Could you spare twenty minutes for a call in the next few weeks, {self._purpose()}? "
            "If someone else is better placed, a name would help just as much."
        )
        heading = f"A question about {work}"
        return _letter(sender, person, heading, self._problem(), " ".join(why), request)

    def _to_introducer(self, sender: Profile, person: Profile, chain: Chain) -> Letter:
        corpus = self.directory.corpus
        about = f" about {self.subject.brings}" if self.subject else ""
        why = (
            f"I would like to talk to {person.name}{about}, "
            f"and I saw that the two of you wrote {cite(corpus, chain.papers[1])}."
        )
        request = "Would you be willing to introduce us? Two lines by e-mail would be enough."
        introducer = self.directory.profile(chain.authors[1])
        return _letter(
            sender, introducer, f"An introduction to {person.name}?", self._problem(), why, request
        )

    def _purpose(self) -> str:
        """Say what the call is for. With a question the sender has said so, and the letter need not guess."""
        if self.question.proofs:
            return "to tell me how you would go about it"
        if (best := self.subject) and best.subject not in (best.brings, best.problem):
            return f"to see whether it could help with my work on {best.problem}"
        return "to compare notes"

    def _problem(self) -> str:
        """Say what the sender works on and looks for, in their own words as far as those suit a letter."""
        reading, best, corpus = self.question.reading, self.subject, self.directory.corpus
        text = self.question.text
        is_picky = reading.countries or reading.not_understood or reading.early_career
        is_personal = len(text) <= _LONGEST_OPENING and is_about_the_asker(text) and not is_picky
        said = _sentence(text) if is_personal else _stated(reading.problem)
        if not reading.problem and best and best.yours and best.yours != best.theirs:
            own = cite(corpus, place_of(best.yours[0], corpus.paper_ids) or 0)
            said = f"I have been working on {best.problem}, for example in {own}. {said}"
        told = set(searched(text if is_personal else opening(reading.problem)))
        untold = [need for need in reading.needs if not told.issuperset(searched(need))]
        if all(map(is_name, untold)):
            return f"{said} I am looking for advice on {' and '.join(untold)}." if untold else said
        return f"{said} This is what I need help with: {_sentence(_shortened('; '.join(untold)))}"


def _stated(problem: str) -> str:
    """Make the opening of a problem into something that its author could say in a letter."""
    if not problem:
        return ""
    first = _sentence(_shortened(sentences(_AFTER_A_HEADING.split(problem.strip())[0])[0]))
    if is_about_the_asker(first):
        return first
    return f"I am working on {first}" if is_name(problem) else f"This is what I am working on: “{first}”"


def _shortened(text: str) -> str:
    return textwrap.shorten(text, _LONGEST_OPENING, placeholder=" …")


def _sentence(text: str) -> str:
    text = text.strip().rstrip(",;:")
    return text if text.endswith((".", "?", "!", "…")) else f"{text}."


def _letter(sender: Profile, to: Profile, subject: str, *paragraphs: str) -> Letter:
    signature = "\n".join(
        ["With best wishes,", *(" ".join(line.split()) for line in [sender.name, *sender.works_at[:1]])]
    )
    lines = (" ".join(paragraph.split()) for paragraph in (f"Dear {to.name},", *paragraphs))
    return Letter(to, " ".join(subject.split()), "\n\n".join([*filter(None, lines), signature]))
