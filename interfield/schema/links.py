"""What link models say: a label, a summary of training, and scores."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from interfield.schema.display import NotebookView


class LinkMethod(StrEnum):
    """The rows of Table I in Tang et al. (ICDM 2009)."""

    SVM = "svm"
    SVM_LDA = "svm-lda"
    SVM_RBM = "svm-rbm"
    GPRBM = "gprbm"
    DPRBM = "dprbm"
    HPRBM = "hprbm"


Takes = Literal["tool", "idea"]
TAKES = {"tool": "uses a tool", "idea": "extends an idea"}

DEFAULT_METHOD = LinkMethod.HPRBM
TWO_INFLUENCES = (
    "Influence and its grade come from a formula set by judgement: how often and where a work is mentioned,"
    " how near its subject is, and its category. Learned influence is the model’s own estimate."
    " Where a model of your own gave the label, both are that model’s estimate."
)
GRADE_CAVEAT = (
    "Grades are weak evidence: on citations that their own authors graded as weak or strong,"
    " the method is right only a little more often than a coin."
)


@dataclass(frozen=True)
class Label:
    """Why one page links to another, and how much it matters. With no context, there is only a divergence."""

    id: str
    category: str | None = None
    probabilities: dict[str, float] | None = None
    influence: float | None = None
    """From 0 to 1. It and the grade are None if the model has seen no grades."""
    grade: str | None = None
    divergence: float | None = None
    """Of the two pages' topics: lower is closer. None unless both have a known word."""
    learned_influence: float | None = None
    """The model's own estimate (Eq. 12 of the paper). For a file of links, ``influence`` is the same."""


@dataclass(frozen=True)
class LinkTraining:
    model: str
    """The model's id."""
    method: str
    categories: dict[str, int]
    """How many links of each it learned from."""
    grades: dict[str, int]
    unlabelled: int
    """Links with no category or no context. Only their pages were used."""


@dataclass(frozen=True)
class ClassScores:
    """One category or grade against the rest, in percent."""

    precision: float
    recall: float
    f1: float


@dataclass(frozen=True)
class LinkScores:
    """One method on links that it had not seen, in percent."""

    method: str
    macro_f1: float
    accuracy: float
    classes: dict[str, ClassScores]


@dataclass(frozen=True)
class LinkEvaluation:
    links: int
    folds: int
    categories: list[LinkScores]
    grades: list[LinkScores]
    """Empty if the links have no grades."""


@dataclass(frozen=True)
class Extracted:
    """What was found in one document."""

    file: str
    format: str
    links: int
    """Mentions of another work or page, each with its context."""
    unresolved: list[str]
    """The markers, as printed, that lead to no entry of the reference list."""


@dataclass(frozen=True)
class LabelReport(NotebookView):
    model: str
    edges: int
    categories: dict[str, int]
    """How many edges the model put in each."""
    without_context: int
    """These got a divergence only, and only if both ends have words."""
    set_by_users: int
    topics: int


@dataclass(frozen=True)
class TopicPair:
    category: str
    citing: str
    cited: str
    links: int
    divergence: float | None
    """Their mean. Lower is closer."""


@dataclass(frozen=True)
class TopicCategories:
    topic: str
    links: int
    percent: dict[str, float]
    """Of the links to this topic's works, by category."""


@dataclass(frozen=True)
class LabelledLink:
    source: str
    source_title: str
    target: str
    target_title: str
    loaded: bool
    """Whether the target is a paper or page of the graph, and not only a reference."""
    category: str | None
    influence: float | None
    """From 0 to 1, and the source of ``grade``: a hand-set blend, unless a user's own model labelled it."""
    grade: str | None
    divergence: float | None
    sentence: str
    mentions: list[str] = field(default_factory=list)
    """Every sentence that makes the link. ``sentence`` is the most telling one."""
    source_author: str = ""
    """The first author."""
    source_year: int | None = None
    target_author: str = ""
    target_year: int | None = None
    target_doi: str = ""
    takes: Takes | None = None
    """What a ``drill_down`` link takes from the work."""
    learned_influence: float | None = None
    """From 0 to 1: the model's own estimate (Eq. 12 of the paper), for the mention that it rates highest."""


@dataclass(frozen=True)
class LinkReport(NotebookView):
    topic_pairs: list[TopicPair]
    topic_categories: list[TopicCategories]
    influential: list[LabelledLink]
