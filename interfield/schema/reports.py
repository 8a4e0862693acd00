"""The reports that a workspace's operations return."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from interfield.errors import Cure, Notice
from interfield.schema.answers import Answer
from interfield.schema.display import NotebookView

TaskName = Literal["all", "new", "text"]
"""What an evaluation predicts: an asker's co-authors, only the first-time ones, or the authors of a text."""
Outcome = Literal["replaced", "kept", "undecided"]
"""What became of a file's earlier version. An upload is undecided: both are loaded, and a page asks."""

NEXT_STEPS = 2
"""How much of a load's advice is shown without being asked for."""
_REASONS_NAMED = 3


@dataclass(frozen=True)
class Skipped:
    """A record that was not loaded."""

    file: str
    place: str
    reason: str


@dataclass(frozen=True)
class Quality:
    """How much the whole bibliography has of what good answers need. All are counts."""

    with_abstract: int
    with_year: int
    with_domain: int
    with_references: int
    references: int
    resolved_references: int
    """Those that lead to a loaded paper."""
    initials_only: int
    """People with no id, no ORCID and no given name."""
    retracted: int
    """Retracted papers and notices of retractions. Their abstracts and citations are not counted."""
    huge_teams: int
    """Papers with too many authors to make co-author ties."""


@dataclass(frozen=True)
class EarlierVersion:
    """A loaded file with the same path or name as a new one, and whether the new one replaced it."""

    name: str
    id: str
    later_id: str
    records: int
    held: int
    """How many of its records the new file still has, corrected or not."""
    outcome: Outcome
    looks_corrected: bool
    correction: str = ""
    """The id of the correction that undoes the replacing."""

    def sentence(self) -> str:
        holds = f"{self.name} still holds {self.held:,} of the {self.records:,} records of the earlier file"
        if self.outcome == "replaced":
            return f"{holds}, so it is taken for a corrected version, and has replaced it."
        if self.outcome == "kept" and not self.looks_corrected:
            return f"{holds}, so it is taken for a new export, and the papers of both are kept."
        return f"{holds} of that name. The papers of both are loaded."

    def notice(self) -> Notice:
        return Notice(
            self.sentence(), Cure.UNDO_REPLACING if self.outcome == "replaced" else Cure.REMOVE_EARLIER
        )


@dataclass(frozen=True)
class LoadReport(NotebookView):
    records: int
    """In these files, before any is merged or skipped."""
    author_slots: int
    """How many author names those records have in all."""
    papers: int
    """In the whole bibliography, after the load."""
    authors: int
    added: int
    """The papers that the bibliography did not have before."""
    duplicates: int
    """Records of these files that added no paper, since they describe one that is there."""
    skipped: int
    skipped_records: list[Skipped]
    quality: Quality
    advice: list[str]
    """What to export or run next, for better answers. What matters most comes first."""
    unused: dict[str, list[str]] = field(default_factory=dict)
    """By file, the columns, tags or keys that held data and were not read."""
    earlier_versions: list[EarlierVersion] = field(default_factory=list)

    def headline(self) -> str:
        """Say what became of the records, as in "1,000 records: 994 new papers, 6 that you already had"."""
        had_papers = self.papers > self.added
        known = "that you already had or that came twice" if self.added else "that you already had"
        parts = [
            _counted(self.added, "new paper", "new papers") if self.added else "no new paper",
            f"{self.duplicates:,} {known if had_papers else 'that came twice'}" * bool(self.duplicates),
            f"{self.skipped:,} skipped" * bool(self.skipped),
        ]
        return f"Read {_counted(self.records, 'record', 'records')}: {', '.join(filter(None, parts))}."

    def size(self) -> str:
        """Say how large the bibliography is, as in "994 papers by 2,310 people"."""
        return f"{_counted(self.papers, 'paper', 'papers')} by {_counted(self.authors, 'person', 'people')}"

    def why_skipped(self) -> str:
        """Name the commonest reasons for which records were skipped. It is blank if none was."""
        reasons = Counter(record.reason for record in self.skipped_records).most_common()
        named = [f"{reason} ({count:,})" for reason, count in reasons[:_REASONS_NAMED]]
        if others := sum(count for _, count in reasons[_REASONS_NAMED:]):
            named.append(f"other reasons ({others:,})")
        return f"Why records were skipped: {'; '.join(named)}." if named else ""


def _counted(number: int, one: str, several: str) -> str:
    return f"{number:,} {one if number == 1 else several}"


@dataclass(frozen=True)
class FetchReport:
    file: str
    matching: int
    """Works that match, by the service's count."""
    saved: int
    """Works in the file, those of earlier runs among them."""
    new: int
    requests: int


@dataclass(frozen=True)
class LoadedFile:
    id: str
    """A digest of its content."""
    name: str
    records: int
    loaded_at: str
    notes: list[str] = field(default_factory=list)
    """How it was read, and what of it was left out."""
    path: str = ""
    """Where it was when it was first loaded. It is blank for an upload."""


@dataclass(frozen=True)
class Correction:
    """A correction that can be undone. ``words`` describes it."""

    id: str
    words: str


@dataclass(frozen=True)
class Totals:
    """What the bibliography holds after a change."""

    papers: int
    authors: int


@dataclass(frozen=True)
class Unloaded(Totals):
    files: list[LoadedFile]
    """The files that were removed."""


@dataclass(frozen=True)
class Doubt:
    """A case to review: authors who may be the ``same`` person, or one who may be ``several`` people."""

    kind: Literal["same", "several"]
    name: str
    authors: list[str]
    reason: str
    papers: list[list[str]]
    """The ids of each author's papers, or for ``several``, of each suspected person's."""
    titles: list[str]
    """A title from each of those lists."""


@dataclass(frozen=True)
class SelfCheck:
    """How a ranker did on the corpus's last years, for queries that it was not fitted to. In percent."""

    hidden_from: int | None = None
    queries: int = 0
    """0 if the corpus has too little past to learn from."""
    learned_map: float = 0
    learned_recall: float = 0
    """The share of the right people who are among the first hundred."""
    plain_map: float = 0
    """The MAP without the ranker: of the walk for an asker, and of similar papers' votes for a text."""
    plain_recall: float = 0
    used: bool = False
    """Whether the ranker beat the fallback, and so is used for answers."""


@dataclass(frozen=True)
class Unmet:
    """Two fields with too few joint papers or shared people to tell which of their topics go together."""

    field: str
    other: str
    papers: int
    """How many have authors from both."""


@dataclass(frozen=True)
class TrainReport(NotebookView):
    model: str
    """A digest of the model: the same papers, settings and seed give the same one."""
    papers: int
    authors: int
    topics: dict[str, int]
    """How many each domain has."""
    collaboration_topics: int
    checks: dict[str, SelfCheck]
    """The self-check of each ranker: ``people`` ranks for an asker, and ``text`` for a text."""
    encoder: str | None = None
    """The encoder that matches texts by meaning. If None, they are matched by their words alone."""
    unmet: list[Unmet] = field(default_factory=list)
    """The pairs of fields whose topics are not aligned, the largest fields first."""


@dataclass(frozen=True)
class Score:
    """How well one method predicts the hidden years, in percent."""

    task: TaskName
    source: str | None
    target: str | None
    """None in the mean over the task's pairs."""
    method: str
    queries: int
    metrics: dict[str, float]
    """P@10, P@20, MAP, R@100, ARHR-10 and ARHR-20."""
    gain: float
    """MAP, less that of ``author-matching``."""
    gain_interval: tuple[float, float] | None
    """The gain's 95% paired bootstrap interval. None for that baseline, and with too few queries."""


@dataclass(frozen=True)
class EvaluationReport(NotebookView):
    split: int
    """The first hidden year."""
    end: int
    training_papers: int
    hidden_papers: int
    scores: list[Score]
    """For each task: every pair, and then the mean."""


@dataclass(frozen=True)
class Gathered:
    """One part of the corpus that ``start`` builds."""

    part: str
    works: int
    most: int
    """The most works that are fetched for it."""
    complete: bool


@dataclass(frozen=True)
class StartReport:
    answer: Answer
    parts: list[Gathered]
    totals: Totals
    budget: int
    spent: int
    """The budget that this run used, in filtered requests. A search counts for ten."""
    stopped: str
    """Why some parts are not complete, if any is not."""


@dataclass(frozen=True)
class Coverage:
    """How many papers have their citing sentences, and why the others do not. Each paper counts once."""

    papers: int
    full_text: int = 0
    """Their sentences are from Europe PMC."""
    sentences: int = 0
    """Their sentences are from Semantic Scholar."""
    withheld: int = 0
    """The publisher does not let Semantic Scholar give their references."""
    empty: int = 0
    """Semantic Scholar has the paper, but none of its sentences."""
    unknown: int = 0
    no_doi: int = 0
    waiting: int = 0

    @property
    def covered(self) -> int:
        return self.full_text + self.sentences


@dataclass(frozen=True)
class ContextReport:
    sentences: int
    """One for each work that a sentence cites."""
    requests: int
    total: Coverage
    by_domain: dict[str, Coverage]
    by_year: dict[str, Coverage]
