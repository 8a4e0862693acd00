"""The data that all ranking methods share."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from interfield.corpus.arrays import Floats, Indices, up_to_one
from interfield.corpus.contact import Contact
from interfield.corpus.corpus import Corpus
from interfield.corpus.directory import Directory
from interfield.corpus.packing import indexed
from interfield.corpus.statistics import Statistics
from interfield.corpus.tfidf import Tfidf
from interfield.models.encoder.space import Space
from interfield.models.ranker.rankers import Rankers
from interfield.models.terms import Terms
from interfield.models.topics.model import Inference, TopicModel
from interfield.models.vocabulary import Vocabulary


@dataclass(frozen=True)
class Context:
    """A corpus and its trained models, with indexes that are built on first use."""

    corpus: Corpus
    topics: TopicModel
    rankers: Rankers = field(default_factory=Rankers)
    space: Space = field(default_factory=Space)
    terms: Terms = field(default_factory=Terms)

    @cached_property
    def directory(self) -> Directory:
        return Directory(self.corpus)

    @cached_property
    def tfidf(self) -> Tfidf:
        return Tfidf(self.corpus)

    @cached_property
    def statistics(self) -> Statistics:
        return Statistics(self.corpus)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.corpus, self.terms)

    @cached_property
    def inference(self) -> Inference:
        return Inference(self.topics)

    @indexed
    def topic_vectors(self) -> csr_array:
        return self.tfidf.topic_vectors(self.topics.words)

    @indexed
    def unmet(self) -> Indices:
        """Domains by domains: how many papers join two that have not met, and -1 for any others."""
        contact = Contact.within(self.corpus)
        return np.where(contact.met | np.eye(len(contact.papers), dtype=bool), -1, contact.papers)

    def meeting(self, author: int) -> Floats:
        """How much each topic is an author's own or is aligned with one of theirs, up to 1."""
        own, alignment = self.topics.interests[[author]].toarray().ravel(), self.topics.alignment
        aligned = alignment @ own + own @ alignment
        return np.maximum(up_to_one(own), up_to_one(aligned))
