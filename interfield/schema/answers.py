"""What Interfield answers with. ``dataclasses.asdict`` of any of these is its JSON."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal

from interfield.errors import InterfieldError
from interfield.schema.display import AnswerView, NotebookView

LISTED_IN_A_NOTICE = 10
"""A notice names so many words or people, and counts the rest. The answer's own lists hold them all."""

WEAK = "Weak match: nothing here fits this well."


@dataclass(frozen=True)
class Profile(NotebookView):
    """Enough about a person to tell them from a namesake."""

    id: str
    name: str
    homes: list[str]
    papers: int
    last_year: int | None
    latest_paper: str
    works_at: list[str]
    """The institutions on the latest of their papers that name any."""
    department: str
    rank: str
    """These two are from the roster, and empty for anyone who is not on it."""
    email: str
    """The roster's, or else the latest that their papers give."""
    _: KW_ONLY
    email_year: int | None = None
    """The year of the paper that gives it."""
    orcid: str = ""
    country: str = ""
    """The ISO 3166 code of the country in which they work now, or empty if it is not known."""
    stated_interests: list[str] = field(default_factory=list)
    """What they say that they work on. Someone on the roster may have these, and no paper."""

    def about(self) -> str:
        """Say where they work and what they wrote."""
        if not self.papers:
            return " · ".join(filter(None, [self.department, "on the roster, with no loaded paper"]))
        year = f" ({self.last_year})" if self.last_year else ""
        wrote = f"{self.papers:,} papers, the latest" if self.papers > 1 else "1 paper,"
        return " · ".join([*self.works_at[:1], *self.homes[:2], f"{wrote} “{self.latest_paper}”{year}"])

    def line(self) -> str:
        if not self.papers:
            return f"{self.id}: {self.name}, {self.about()}"
        year = f" ({self.last_year})" if self.last_year else ""
        return f"{self.id}: {self.name}, who wrote “{self.latest_paper}”{year}"


@dataclass(frozen=True)
class Reason:
    """A sentence, and the ids of the nodes that bear it out."""

    kind: Literal["introduction", "topic", "paper", "citation", "stated"]
    text: str
    authors: list[str] = field(default_factory=list)
    papers: list[str] = field(default_factory=list)
    """In an introduction, paper i was written by authors i and i + 1."""
    topics: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Subject:
    """Something that two people could work on: what the partner brings, and to which problem."""

    subject: str
    yours: list[str]
    """The ids of the asker's papers on the problem. A stated problem may have none."""
    theirs: list[str]
    """The ids of the papers that show what the partner brings."""
    precedents: list[str]
    """Papers by others that have both parts in their title."""
    text: str
    """Sentences that cite all these."""
    brings: str = ""
    """The partner's method or speciality."""
    problem: str = ""
    """The stated problem in a few words, or else a line of the asker's work, if either can be named."""

    def as_reason(self) -> Reason:
        return Reason("paper", self.text, papers=[*self.yours, *self.theirs, *self.precedents])


@dataclass(frozen=True)
class NeedEvidence:
    """Whether one person meets one need, and the sentence that shows it."""

    need: str
    met: bool
    paper: str | None = None
    """The id of the paper that shows it best. If the need is not met, that of their nearest, if any."""
    quote: str = ""
    """It stands letter for letter in that paper's title, abstract or keywords. "…" may begin or end it."""
    papers: int = 0
    """How many of their papers show the need."""
    title: str = ""
    year: int | None = None
    stated: bool = False
    """There is no paper, and the quote is an interest that they have stated."""


@dataclass(frozen=True)
class Collaborator(Profile):
    score: float
    """Comparable within one answer only."""
    text_only: bool
    """Nobody asks, or no chain of co-authors leads here from the asker: the match rests on papers alone."""
    reasons: list[Reason]
    part: str = ""
    """The needs that they are named for, if they meet only some."""
    group: str = ""
    """The id of the first person in the list with whom they mostly write, or else their own."""
    colleague: bool = False
    """They now work at an institution of the asker's."""
    together: list[Subject] = field(default_factory=list)
    """What they and the asker could work on. It comes with the reasons, but not for co-authors."""
    evidence: list[NeedEvidence] = field(default_factory=list)
    """One for each of the needs in the answer's ``reading``, in their order."""
    outside_filters: bool = False
    """They are on the shortlist, but the filters of this question would not let them be named."""


@dataclass(frozen=True)
class Term:
    """What the loaded papers call a need."""

    phrase: str
    papers: int


@dataclass(frozen=True)
class Topic:
    id: str
    label: str
    domain: str
    score: float
    people: list[str] = field(default_factory=list)
    """In an answer, the ids of those named who work on it."""


@dataclass(frozen=True)
class Reading:
    """How a request was understood.

    To correct it, ask again with ``problem`` as the text, and the other fields as options of the same name.
    """

    problem: str = ""
    """What the asker works on, or wants to solve."""
    needs: list[str] = field(default_factory=list)
    """What one person should have, all of it. If a long text names no need, its opening stands for it."""
    without: list[str] = field(default_factory=list)
    """The subjects that are not wanted."""
    countries: list[str] = field(default_factory=list)
    """The ISO 3166 codes of the countries in which to look."""
    not_understood: list[str] = field(default_factory=list)
    """What was asked for, but cannot be told from papers."""
    early_career: bool = False


@dataclass(frozen=True)
class FieldReading:
    """What one field makes of a need. Ask again with that field as the ``target`` to choose it."""

    need: str
    domain: str
    term: str
    """What its papers call the need."""
    people: list[Profile]
    """Its first few."""
    own: bool = False
    """It is the asker's own field, in which nobody was looked for."""


@dataclass(frozen=True)
class Answer(AnswerView):
    asker: Profile | None
    method: str
    collaborators: list[Collaborator]
    """Best first."""
    topics: list[Topic]
    """What to work on with these people, best first."""
    coauthors: list[Collaborator]
    """Those who fit but have already written with the asker."""
    unknown_words: list[str]
    """The words of the text and the keywords that no paper holds."""
    unmatched: list[str]
    """The entries of ``among`` that name nobody, or several people."""
    notices: list[str]
    """What the reader should know to judge the answer, such as why the list is short."""
    match: Literal["strong", "weak"] = "weak"
    """Strong only if the first person meets every need. Otherwise the first notice says what is missing."""
    terms: list[Term] = field(default_factory=list)
    """The field's own words for the text and the keywords, best first."""
    kept: list[Collaborator] = field(default_factory=list)
    """The shortlist: those whom the query says to keep."""
    left_out: list[str] = field(default_factory=list)
    """The asker's own fields, if people were looked for in all the others."""
    reading: Reading = field(default_factory=Reading)
    unmet: list[str] = field(default_factory=list)
    """The needs that the first person does not meet."""
    pair: list[Collaborator] = field(default_factory=list)
    """If nobody meets every need: two people who together do, if there are such."""
    field_readings: list[FieldReading] = field(default_factory=list)
    """Given if several fields read a need differently and about equally well, or the asker's fits best."""


def common_notices(answers: Sequence[Any]) -> list[str]:
    """Return what holds for several answers alike, and so is said once."""
    first, *others = answers
    return [text for text in first.notices if others and all(text in one.notices for one in others)]


class NoKnownWordError(InterfieldError):
    """No paper has a word or the meaning of the text or the keywords, or the model lacks their language."""

    def __init__(self, answer: Answer) -> None:
        super().__init__(answer.notices[0])
        self.answer = answer
        """The same news as an answer that names nobody, for a caller who would rather go on."""

    def __reduce__(self) -> tuple[type, tuple[Answer]]:
        return type(self), (self.answer,)


@dataclass(frozen=True)
class Domain:
    name: str
    papers: int
    authors: int
    """People with a paper in it."""
    home_authors: int
    """People whose home it is."""
