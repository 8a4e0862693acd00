"""Users' own labels of links, stored apart from the edges so that they outlive them.

While a link's edge exists, the edge decides, since a user may edit it in Cypher. The store is brought up to
date before an edge is deleted, and labels a link that comes back or whose ends have changed their ids.
It knows a link by digests alone, so that it keeps no text of a paper that was unloaded or erased.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from interfield.graph import parts
from interfield.graph.database import batches
from interfield.graph.writer import Writer
from interfield.schema.records import Bibliography, Mention, Page, Paper, Reference
from interfield.text.folding import short_digest, title_key

_LABEL = ("category", "grade", "labelled_by", "predicted", "influence")
"""With the probabilities, the properties of a link that a user's label replaces."""
_EVIDENCE = ("sentence", "takes", "learned_influence")
"""What the model read in the sentences. It stays on a link whose label a user replaces."""

_End = tuple[Sequence[str], str, str]
"""The ids, DOI and title of a paper, a cited work or a page."""


class UserLabel(NamedTuple):
    source: list[str]
    """Digests of the source's ids and DOI."""
    target: list[list[str]]
    """Digests of the target's ids, DOI and title, and of the link's contexts: the surest sign first."""
    properties: dict[str, Any]


def label_of(edge: Mapping[str, Any]) -> dict[str, Any]:
    """Return the properties of a link that make up its present label."""
    return {key: value for key, value in edge.items() if key in _LABEL or key.startswith("p_")}


def models_label(edge: Mapping[str, Any]) -> dict[str, Any]:
    """Return the label that a model last gave a link, whatever users have put over it."""
    if overruled := edge.get("overruled"):
        return dict(json.loads(overruled[0]))
    if not (predicted := edge.get("predicted")):
        return {}
    model, _, rest = predicted.partition("/")
    category, _, grade = rest.rpartition("/")
    return label_of(edge) | {"labelled_by": model, "category": category, "grade": grade or None}


def label_row(edge: str, divergence: float | None, properties: Mapping[str, Any]) -> dict[str, Any]:
    """Return what the query ``links/label`` takes to write a model's label on a link."""
    label, evidence = label_of(properties), {key: properties[key] for key in _EVIDENCE if key in properties}
    return {
        "edge": edge,
        "divergence": divergence,
        "label": label,
        "evidence": evidence,
        "json": json.dumps(label),
    }


def save_labels(writer: Writer, sources: Iterable[str]) -> list[UserLabel]:
    """Store the labels that the links of these papers and pages now have, and return all that are stored."""
    content = parts.join(writer.database.stream("read/document", role="labels")).get("labels.json", b"[]")
    stored = [UserLabel(*label) for label in json.loads(content)]
    known = {key for label in stored for key in label.source}
    labels, links = [], defaultdict(list)
    for batch in batches(([id, short_digest(id) in known] for id in sources), 20_000):
        for (source, target), edge, by_user in writer.database.stream("links/user_labels", sources=batch):
            signs = _signs(target, edge.get("contexts", ()))
            for key in _keys(source):
                links[key].append(signs)
            if by_user:
                # A sentence may cite several works, so it tells only one that came with no id.
                sure = signs if target[0][0].startswith("work:") else [*signs[:-1], []]
                edge.pop("overruled", None)  # Like a model's label, it lasts only as long as the edge.
                labels.append(UserLabel(_keys(source), sure, edge | {"contexts": None, "sections": None}))
    labels += [
        old for old in stored if not any(any(_fit(old, link)) for key in old.source for link in links[key])
    ]
    labels.sort(key=lambda label: label[:2])
    if (changed := json.dumps([_storable(label) for label in labels]).encode()) != content:
        writer.write("write/document", role="labels", parts=list(parts.split({"labels.json": changed})))
    return labels


def place_labels(labels: Sequence[UserLabel], bibliography: Bibliography) -> dict[str, dict[str, Any]]:
    """Return the properties of each labelled link of a bibliography, by its source's id and its target's."""
    if not labels:
        return {}
    linking: list[Paper | Page] = [*bibliography.papers, *bibliography.pages]
    ends = {work.id: _end(work) for work in bibliography.references} | {w.id: _end(w) for w in linking}
    sources = {key: source for source in linking for key in _keys(ends[source.id])}
    found = []
    for label in labels:
        if source := next((sources[key] for key in label.source if key in sources), None):
            links = links_of(source, bibliography)
            fits = {id: _fit(label, _signs(ends[id], (m.context for m in links[id]))) for id in links}
            if fits and any(fits[target := max(fits, key=fits.__getitem__)]):
                found.append((fits[target], source.id, target, label.properties))
    placed: dict[str, dict[str, Any]] = defaultdict(dict)
    for _, source_id, target, properties in sorted(found, key=lambda match: match[0]):  # The surest wins.
        placed[source_id][target] = properties
    return placed


def links_of(source: Paper | Page, bibliography: Bibliography) -> dict[str, tuple[Mention, ...]]:
    """Return the mentions of each link from a paper or a page, by its target's id."""
    if isinstance(source, Page):
        return {link.id: link.mentions for link in source.links}
    return dict.fromkeys(source.references, ()) | bibliography.mentions.get(source.id, {})


def _end(work: Paper | Reference | Page) -> _End:
    return (work.id, *getattr(work, "aliases", ())), getattr(work, "doi", ""), work.title


def _keys(end: _End) -> list[str]:
    return _digests([*end[0], end[1] and f"doi:{end[1]}"])


def _signs(target: _End, contexts: Iterable[str]) -> list[list[str]]:
    ids, doi, title = target
    return [_digests(ids), _digests([doi]), _digests([title_key(title)]), _digests(contexts)]


def _digests(values: Iterable[str]) -> list[str]:
    return [short_digest(value) for value in values if value]


def _fit(label: UserLabel, signs: list[list[str]]) -> list[bool]:
    return [not set(one).isdisjoint(other) for one, other in zip(label.target, signs, strict=True)]


def _storable(label: UserLabel) -> UserLabel:
    """Leave out the quoted sentence, and what JSON cannot hold, such as a date that a user added."""
    plain = {key: value for key, value in label.properties.items() if isinstance(value, str | int | float)}
    plain.pop("sentence", None)
    return label._replace(properties=dict(sorted(plain.items())))
