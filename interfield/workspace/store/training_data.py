"""Keeping a model current through the changes that leave its training data as they were."""

import hashlib
import json
from collections.abc import Callable, Collection, Iterable, Mapping

import numpy as np

from interfield.graph import model_store
from interfield.graph.state import read_state
from interfield.graph.writer import Writer
from interfield.models.corpus.corpus import Corpus
from interfield.models.strings import Strings


def digest_of(corpus: Corpus, citations: bool, domain_names: Mapping[str, str] | None = None) -> str:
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
    domains: Iterable[str], then: Mapping[str, str], now: Mapping[str, str], present: Collection[str]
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


class Learned:
    """What the live model has learned from. Make it before the graph changes."""

    def __init__(self, writer: Writer, corpus: Callable[[], Corpus]) -> None:
        self._writer, state = writer, read_state(writer.database)
        self._digest, self._cites = model_store.read_training_data(writer.database)
        if not self._digest and state.model_is_current and not state.loading:
            self._digest = digest_of(corpus(), self._cites)
            writer.write("write/trained_on", digest=self._digest, revision=state.revision)

    def carry_over(self, corpus: Corpus, revision: str, renamed: Mapping[str, str]) -> None:
        """Rename the model's domains, and keep it current if the new revision gives training the same."""
        former = {new: old for old, new in renamed.items()}
        same = self._digest and self._digest == digest_of(corpus, self._cites, former)
        if renamed:
            model_store.rename_domains(self._writer, renamed, outdated=not same)
        if same:
            model_store.mark_as_current(self._writer, revision, digest_of(corpus, self._cites))
