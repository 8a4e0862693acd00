"""What new papers add to a corpus: new people, and new co-author ties between fields."""

from collections import defaultdict

import numpy as np

from interfield.corpus.arrays import Indices, Mask, inverse, largest, rounded, row
from interfield.corpus.corpus import Corpus
from interfield.corpus.directory import Directory
from interfield.fields.bridges.fields import Fields
from interfield.schema.updates import NewBridge


def newcomers(corpus: Corpus, new: Mask) -> Indices:
    """Return the people whose papers are all new, the most productive first. Co-authors share a paper."""
    shares = rounded(corpus.works @ inverse(corpus.team_sizes)) * ~corpus.writers(~new)
    return largest(shares * corpus.recommendable, len(shares))


def new_bridges(directory: Directory, new: Mask) -> list[NewBridge]:
    """List the pairs of fields with new ties. Those that had none before come first, then those with most."""
    corpus, fields = directory.corpus, Fields(directory.corpus)
    earlier, home = corpus.ties(1.0 * ~new), fields.home
    settled = corpus.writers(~new) & (home < len(corpus.domain_names))
    ties = corpus.ties(1.0 * new)
    ones, others = (ties - ties.multiply(earlier.sign())).nonzero()
    across = settled[ones] & settled[others] & (home[ones] < home[others])
    found: dict[tuple[int, int], list[tuple[int, int]]] = defaultdict(list)
    for one, other in zip(ones[across].tolist(), others[across].tolist(), strict=True):
        found[home[one], home[other]].append((one, other))

    before, output, bridges = fields.homes.T @ earlier @ fields.homes, np.diff(corpus.works.indptr), []
    for pair, people in sorted(found.items()):
        if not (nameable := [tie for tie in people if not np.isin(tie, corpus.stated.unnamed).any()]):
            continue
        ends = max(nameable, key=lambda tie: output[list(tie)].min())
        joint = np.intersect1d(row(corpus.works, ends[0]), row(corpus.works, ends[1]))
        paper = joint[new[joint] & corpus.makes_ties[joint]][0]
        bridges.append(
            NewBridge(
                fields=[corpus.domain_names[field] for field in pair],
                ties=len(people),
                is_first=not before[pair],
                people=list(map(directory.profile, ends)),
                paper=corpus.paper_ids[paper],
                title=corpus.titles[paper],
            )
        )
    return sorted(bridges, key=lambda bridge: (not bridge.is_first, -bridge.ties))
