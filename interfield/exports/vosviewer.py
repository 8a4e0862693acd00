"""The people who join the fields, in VOSviewer's JSON: app.vosviewer.com/docs/file-types/json-file-type."""

import json

import numpy as np
from scipy.sparse import csr_array, triu

from interfield.corpus.arrays import Floats, largest, rounded
from interfield.fields.bridges.survey import Survey, person

_MOST_PEOPLE = 500
_FEWEST_PEOPLE = 3  # VOSviewer opens no smaller network, nor one with neither links nor coordinates.


def network(found: Survey) -> bytes | None:
    """Return the network of the strongest bridging people, or None if it is too small for VOSviewer."""
    brokerage, across = found.people.sum(axis=1), _across(found)
    chosen = largest(rounded(brokerage + across), _MOST_PEOPLE)
    ties = found.fields.corpus.coauthors[chosen][:, chosen]
    people = [person(found.fields, place, brokerage[place]) for place in chosen]
    if len(people) < _FEWEST_PEOPLE or not ties.nnz:
        return None
    clusters = {home: number for number, home in enumerate(sorted({p.home or "" for p in people}), 1)}
    links = triu(ties, format="coo")
    content = {
        "items": [
            {
                "id": one.id,
                "label": one.name,
                "cluster": clusters[one.home or ""],
                "weights": {
                    "Brokerage": one.brokerage,
                    "Co-authors across": int(count),
                    "Papers": one.papers,
                },
                "scores": {"Rao-Stirling diversity": one.diversity},
            }
            for one, count in zip(people, across[chosen], strict=True)
        ],
        "links": [
            {"source_id": people[one].id, "target_id": people[other].id, "strength": int(papers)}
            for one, other, papers in zip(links.row, links.col, links.data, strict=True)
        ],
        "clusters": [{"cluster": number, "label": home or "No field"} for home, number in clusters.items()],
    }
    terms = {"item": "Person", "items": "People", "cluster": "Field", "clusters": "Fields"}
    return json.dumps({"network": content, "config": {"terminology": terms}}).encode()


def _across(found: Survey) -> Floats:
    """For each person, their co-authors in the fields that their own is paired with."""
    homes, ties = found.fields.homes, found.fields.corpus.coauthors
    paired = csr_array((np.ones(len(found.pairs)), np.transpose(found.pairs)), found.fields.distances.shape)
    return (ties.sign() @ homes @ (paired + paired.T)).multiply(homes).sum(axis=1)
