"""Which topics of a new model continue those of the last one, and so keep their ids and labels."""

from dataclasses import dataclass, field, replace
from hashlib import blake2b

import numpy as np
from scipy.sparse import csr_array

from interfield.corpus.arrays import unit_rows

_LEAST_COSINE = 0.4
"""The least cosine between the words of two topics for one to continue the other."""


@dataclass(frozen=True)
class Predecessors:
    """The topics of the last model."""

    ids: list[str] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    """The topics' labels, or an empty list if the new topics should not inherit them."""
    domains: list[str] = field(default_factory=list)
    words: csr_array = field(default_factory=lambda: csr_array((0, 0)))
    """Topics by the stems of the new corpus."""
    last_number: int = 0
    """The highest number that any earlier topic's id has had."""
    offsets: dict[str, int] = field(default_factory=dict)
    """For each earlier model, by its ``fingerprint``, the number after which its topics' ids began."""


def fingerprint(words: csr_array) -> str:
    """Return a digest of a model's counts of topics by words."""
    return blake2b(np.append(words.indices, words.data).astype("<i8").tobytes(), digest_size=6).hexdigest()


def continued(last: Predecessors, domains: list[str], words: csr_array) -> dict[int, int]:
    """Map new topics to the old ones of their domain that they continue, by an optimal assignment."""
    from scipy.optimize import linear_sum_assignment  # Slow to import, and answering imports this module.

    if not last.ids:
        return {}
    cosines = (unit_rows(words.astype(float)) @ unit_rows(last.words.astype(float)).T).toarray()
    cosines *= (cosines >= _LEAST_COSINE) & (np.array(domains)[:, None] == np.array(last.domains))
    pairs = zip(*linear_sum_assignment(cosines, maximize=True), strict=True)
    return {int(new): int(old) for new, old in pairs if cosines[new, old]}


def topic_ids(last: Predecessors, domains: list[str], words: csr_array, kept: dict[int, int]) -> list[str]:
    """Return an id of the form ``DOMAIN/NUMBER`` for each topic.

    A topic in ``kept`` has the id of the one that it continues. An id that has gone out of use is given again
    only if the very same model is trained again.
    """
    numbers = dict.fromkeys(domains, last.offsets.get(fingerprint(words), last.last_number))
    ids, taken = [], {last.ids[old] for old in kept.values()}
    for topic, domain in enumerate(domains):
        numbers[domain] += 1
        ids.append(last.ids[kept[topic]] if topic in kept else f"{domain}/{numbers[domain]}")
    if any(id in taken for topic, id in enumerate(ids) if topic not in kept):
        return topic_ids(replace(last, offsets={}), domains, words, kept)
    return ids
