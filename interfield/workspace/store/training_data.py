"""Keeps a stored model valid through changes that need no training, such as renaming a domain."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping

import numpy as np

from interfield.corpus.corpus import Corpus
from interfield.corpus.strings import Strings
from interfield.graph import model_store
from interfield.graph.bibliography_store import read_domains
from interfield.graph.model_store import TRAINED_DOMAINS, TopicDomains, TrainedDomains
from interfield.graph.state import read_state
from interfield.graph.writer import Writer

Names = Mapping[str, str]
"""The user's names for domains, as in ``Corrections.domain_names``."""


def digest_of(corpus: Corpus, citations: bool, domain_names: Names | None = None) -> str:
    """Digest all that training reads, with the domains under other names if some are given."""
    names = [(domain_names or {}).get(name, name) for name in corpus.domain_names]
    domains = corpus.domains[:, sorted(range(len(names)), key=names.__getitem__)].sorted_indices()
    digest = hashlib.sha256(json.dumps(sorted(names)).encode())
    for strings in map(Strings.of, (corpus.paper_ids, corpus.author_ids, corpus.venue_names)):
        digest.update(strings.content.data)
    arrays = [corpus.text_keys, corpus.years, corpus.venues, corpus.ends]
    for matrix in (corpus.teams, domains, *[corpus.citations] * citations):
        arrays += [matrix.indptr, matrix.indices]
    for array in arrays:
        digest.update(array.astype(np.int64).tobytes())
    return digest.hexdigest()[:16]


def present_names(
    domains: Iterable[str], then: Names, now: Names, present: Collection[str]
) -> dict[str, str]:
    """Map what some domains were called ``then`` to what they are called ``now``.

    One that was merged then and is parted now goes to one of its parts, if possible one that is ``present``.

    >>> present_names(["Maths", "Soil"], {"Math": "Maths"}, {"Soil": "Earth"}, ["Earth", "Math"])
    {'Maths': 'Math', 'Soil': 'Earth'}
    """

    def follow(domain: str) -> str:
        recorded = [name for name in {domain, *then} if then.get(name, name) == domain] or [domain]
        names = (now.get(name, name) for name in recorded)
        return min(names, key=lambda name: (name not in present, name != domain, name))

    return {domain: follow(domain) for domain in domains}


class TrainingData:
    """Tracks the data that the live model was trained on.

    Create it before the graph changes, with the domains' names as they are then, and call ``carry_over``
    after.
    """

    def __init__(self, writer: Writer, corpus: Callable[[], Corpus], names: Names) -> None:
        database, state = writer.database, read_state(writer.database)
        self._writer, self._names, self._domains = writer, names, read_domains(database)
        self._has_model, self._trained = bool(state.model), TRAINED_DOMAINS.read(database)
        self._digests, self._cites = model_store.read_training_data(database)
        if not self._digests and state.model_is_current and not state.loading:
            self._digests = [self._digest(corpus(), names)]
            writer.write("write/trained_on", digest=self._digests[0], revision=state.revision)

    def carry_over(self, corpus: Corpus, revision: str, names: Names) -> None:
        """Rename the model's domains, and mark it as current if its training data are unchanged."""
        if self._has_model and (names != self._names or set(corpus.domain_names) != set(self._domains)):
            self._rename_domains(corpus, names)
        if self._digests and (digest := self._digest(corpus, names)) in self._digests:
            model_store.mark_as_current(self._writer, revision, digest)

    def catch_up(self, corpus: Corpus, revision: str) -> None:
        """Record that the model has been brought up to this corpus."""
        model_store.mark_as_caught_up(self._writer, revision, self._digest(corpus, self._names))

    def _rename_domains(self, corpus: Corpus, names: Names) -> None:
        """Write each topic's domain under its present name.

        It starts from the domains as they were trained, so that two merged domains can be split again.
        """
        if not self._trained:
            trained = model_store.read_topic_domains(self._writer.database)
            own = {topic.domain for topic in trained}
            domains = sorted({*self._domains, *own}, key=lambda domain: (domain in own, domain))
            self._trained = TrainedDomains(trained, dict(self._names), domains)
            TRAINED_DOMAINS.write(self._writer, self._trained)
        called, topics = self._present_names(corpus, names), []
        for topic in self._trained.topics:
            reach = defaultdict[str, float](float)
            for domain, weight in topic.reach:
                reach[called[domain]] += weight
            topics.append(TopicDomains(called[topic.domain], list(reach.items())))
        model_store.write_topic_domains(self._writer, topics)

    def _digest(self, corpus: Corpus, names: Names) -> str:
        """Digest a corpus with its domains named as they were in training."""
        former = {now: then for then, now in self._present_names(corpus, names).items()}
        return digest_of(corpus, self._cites, former)

    def _present_names(self, corpus: Corpus, names: Names) -> dict[str, str]:
        if not self._trained:
            return {}
        return present_names(self._trained.domains, self._trained.names, names, set(corpus.domain_names))
