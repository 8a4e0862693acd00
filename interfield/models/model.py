"""All that training learns, laid out over one corpus."""

from dataclasses import dataclass, field

from interfield.models.encoder.space import Space
from interfield.models.ranker.rankers import Rankers
from interfield.models.terms import Terms
from interfield.models.topics.model import TopicModel


@dataclass(frozen=True)
class Model:
    """Rows and columns are the corpus's authors, papers, stems and domains.

    People whose papers have no domain share one more domain, which comes last and has no name.
    """

    topics: TopicModel
    topic_ids: list[str]
    topic_labels: list[str]
    rankers: Rankers
    space: Space = field(default_factory=Space)
    terms: Terms = field(default_factory=Terms)
