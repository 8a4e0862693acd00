"""Interfield: whom to work with in another field, on what, and why.

Start from `Workspace`. The other names are its arguments, results and errors, and the few functions that need
no database. Import them from here, since the modules behind them may move.
"""

from typing import TYPE_CHECKING, Any

from interfield.errors import (
    AmbiguousError,
    Cure,
    InterfieldError,
    NotFoundError,
    NotReadyError,
    UnavailableError,
)
from interfield.graph.database import Address
from interfield.progress import Progress
from interfield.schema.answers import (
    Answer,
    Collaborator,
    Domain,
    NoKnownWordError,
    Profile,
    Reason,
    Subject,
    Term,
    Topic,
)
from interfield.schema.bridges import Bridge, BridgeReport, Broker, Flow
from interfield.schema.details import (
    Captions,
    Career,
    Employer,
    Meeting,
    ModelSummary,
    Name,
    Overview,
    PaperDetails,
    Post,
    Specialist,
    Tie,
    TopicDetails,
    TopicSummary,
    Work,
)
from interfield.schema.display import Table
from interfield.schema.links import (
    ClassScores,
    Extracted,
    Label,
    LabelledLink,
    LabelReport,
    LinkEvaluation,
    LinkReport,
    LinkScores,
    LinkTraining,
    TopicCategories,
    TopicPair,
)
from interfield.schema.maps import Map
from interfield.schema.queries import Pair, Query, TeamQuery
from interfield.schema.records import Institution, Paper, Person
from interfield.schema.reports import (
    ContextReport,
    Correction,
    Coverage,
    Doubt,
    EvaluationReport,
    FetchReport,
    Gathered,
    LoadedFile,
    LoadReport,
    Quality,
    Score,
    SelfCheck,
    Skipped,
    StartReport,
    Totals,
    TrainReport,
)
from interfield.schema.reviewers import Conflict, Conflicted, Reviewer, Reviewers, Submission
from interfield.schema.roster import Listed, Near
from interfield.schema.teams import (
    Alternate,
    CallNeeds,
    Evidence,
    Expert,
    Outside,
    Partly,
    ProposedNeed,
    Seat,
    Team,
)
from interfield.schema.together import Letter, SharedVenue, Together
from interfield.schema.updates import SavedQuestion, UpdateReport
from interfield.workspace import Workspace, train_on_files
from interfield.workspace.cluster import Cluster
from interfield.workspace.operations.fetching import fetch_openalex

if TYPE_CHECKING:
    from interfield.workspace.operations.link_models import evaluate_links, label_links, train_links

__all__ = [
    "Address",
    "Alternate",
    "AmbiguousError",
    "Answer",
    "Bridge",
    "BridgeReport",
    "Broker",
    "CallNeeds",
    "Captions",
    "Career",
    "ClassScores",
    "Cluster",
    "Collaborator",
    "Conflict",
    "Conflicted",
    "ContextReport",
    "Correction",
    "Coverage",
    "Cure",
    "Domain",
    "Doubt",
    "Employer",
    "EvaluationReport",
    "Evidence",
    "Expert",
    "Extracted",
    "FetchReport",
    "Flow",
    "Gathered",
    "Institution",
    "InterfieldError",
    "Label",
    "LabelReport",
    "LabelledLink",
    "Letter",
    "LinkEvaluation",
    "LinkReport",
    "LinkScores",
    "LinkTraining",
    "Listed",
    "LoadReport",
    "LoadedFile",
    "Map",
    "Meeting",
    "ModelSummary",
    "Name",
    "Near",
    "NoKnownWordError",
    "NotFoundError",
    "NotReadyError",
    "Outside",
    "Overview",
    "Pair",
    "Paper",
    "PaperDetails",
    "Partly",
    "Person",
    "Post",
    "Profile",
    "Progress",
    "ProposedNeed",
    "Quality",
    "Query",
    "Reason",
    "Reviewer",
    "Reviewers",
    "SavedQuestion",
    "Score",
    "Seat",
    "SelfCheck",
    "SharedVenue",
    "Skipped",
    "Specialist",
    "StartReport",
    "Subject",
    "Submission",
    "Table",
    "Team",
    "TeamQuery",
    "Term",
    "Tie",
    "Together",
    "Topic",
    "TopicCategories",
    "TopicDetails",
    "TopicPair",
    "TopicSummary",
    "Totals",
    "TrainReport",
    "UnavailableError",
    "UpdateReport",
    "Work",
    "Workspace",
    "evaluate_links",
    "fetch_openalex",
    "label_links",
    "train_links",
    "train_on_files",
]


def __getattr__(name: str) -> Any:
    """The link models are imported when first wanted, so that answering starts fast."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from interfield.workspace.operations import link_models

    return getattr(link_models, name)
