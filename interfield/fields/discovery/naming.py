"""Names for the fields, subfields and areas of the map that were found among the papers."""

from scipy.sparse import csr_array

from interfield.corpus.arrays import Indices, incidence, largest, row
from interfield.corpus.corpus import Corpus
from interfield.models.naming import group_names
from interfield.models.terms import Terms

_SAME_PAPERS = 0.45
"""The Dice overlap from which a group and a domain count as the same papers."""


def field_names(
    corpus: Corpus, terms: Terms, groups: Indices, length: int, *, reuse_domains: bool = False
) -> list[str]:
    """Give each group a different name of up to ``length`` terms. ``groups`` has each paper's group.

    With ``reuse_domains``, a group that has much the same papers as an existing domain takes its name.
    """
    members = incidence(groups[:, None].tolist(), groups.max() + 1).T.tocsr()
    reused = _matching_domains(corpus, members) if reuse_domains else {}
    found = group_names(terms, members, length, corpus.titles, reused)
    names = (found.get(group, f"group {group + 1}") for group in range(members.shape[0]))
    return [name[0].upper() + name[1:] if name.split()[0].islower() else name for name in names]


def _matching_domains(corpus: Corpus, members: csr_array) -> dict[int, str]:
    """Map groups to the names of the domains that they match. A name goes to the first group that fits."""
    names: dict[int, str] = {}
    for group in range(members.shape[0]):
        papers = row(members, group)
        overlaps = 2 * corpus.domains[papers].sum(axis=0) / (corpus.domains.sum(axis=0) + len(papers))
        for domain in largest(overlaps * (overlaps > _SAME_PAPERS), 1):
            if corpus.domain_names[domain] not in names.values():
                names[group] = corpus.domain_names[domain]
    return names
