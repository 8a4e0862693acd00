"""Converts a model's arrays to the graph's nodes, edges and parts, and back again.

The corpus may have changed in between, so rows are matched by id.
"""

import hashlib
import io
import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from interfield.corpus.arrays import incidence
from interfield.corpus.corpus import Corpus
from interfield.corpus.packing import pack
from interfield.graph.model_store import Edges, StoredModel, Weighted
from interfield.models.encoder.encoding import Block, vectors_of
from interfield.models.encoder.hub import EncoderId
from interfield.models.encoder.space import Space
from interfield.models.model import Model
from interfield.models.ranker.rankers import Ranker, Rankers
from interfield.models.terms import Terms
from interfield.models.topics.labels import distinctive_words
from interfield.models.topics.model import TopicModel, Weights
from interfield.models.topics.succession import Predecessors, fingerprint
from interfield.schema.reports import SelfCheck

_WORDS_PER_TOPIC = 15


@dataclass(frozen=True)
class RowIds:
    """The ids of the authors and papers in the rows of a model's weights."""

    author_ids: Sequence[str]
    paper_ids: Sequence[str]


def reindexed_weights(topics: TopicModel, rows: RowIds, corpus: Corpus) -> Weights:
    """Reorder a model's weights to the rows of another corpus. Its new papers and authors get none."""
    authors, papers = (
        incidence(([at] * (at >= 0) for at in _places(now, then).tolist()), len(then))
        for now, then in ((corpus.author_ids, rows.author_ids), (corpus.paper_ids, rows.paper_ids))
    )
    taken = authors @ topics.interests, authors @ topics.home_interests, papers @ topics.about
    return Weights(*(matrix.sorted_indices() for matrix in taken))


def to_stored(
    corpus: Corpus, model: Model, revision: str, settings: dict[str, Any], last: Predecessors
) -> StoredModel:
    topics, ids, names = model.topics, model.topic_ids, [*corpus.domain_names, ""]
    nodes = [
        {
            "id": ids[topic],
            "label": model.topic_labels[topic],
            "domain": names[topics.domains[topic]],
            "words": [corpus.spellings[word] for word in words],
            "word_weights": chances.round(4).tolist(),
            "collaborative": bool(topics.collaborative[topic]),
        }
        for topic, (words, chances) in enumerate(distinctive_words(topics.words, _WORDS_PER_TOPIC))
    ]
    used = np.unique(topics.words.indices)
    counts = topics.words[:, used].tocoo()
    parts = {
        "vocabulary.json": json.dumps([corpus.stems[word] for word in used]).encode(),
        "topic_words.npy": _npy(np.array([counts.row, counts.col, counts.data], np.int32)),
        "rankers.json": json.dumps(asdict(model.rankers)).encode(),
    }
    offsets = {fingerprint(topics.words): last.last_number} | last.offsets
    parts["numbering.json"] = json.dumps([max([last.last_number, *map(_number, ids)]), offsets]).encode()
    if space := model.space:
        described = {**asdict(space.encoder), "scale": space.scale, "dimensions": space.vectors.shape[1]}
        parts["encoder.json"] = json.dumps(described).encode()
    # Ids and labels may come from earlier models, and equal models should have one id however they came.
    digest = hashlib.sha256(json.dumps([revision, settings]).encode())
    for array in pack(replace(model, topic_ids=[], topic_labels=[])).values():
        digest.update(array.tobytes())
    return StoredModel(digest.hexdigest()[:16], revision, settings, nodes, parts)


def edges_of(corpus: Corpus, model: Model) -> dict[str, Weighted]:
    topics = model.topics
    return {
        "interests": Weighted(corpus.author_ids, topics.interests, [topics.home_interests]),
        "about": Weighted(corpus.paper_ids, topics.about),
        "alignment": Weighted(model.topic_ids, topics.alignment),
        "reach": Weighted([*corpus.domain_names, ""], topics.reach.T.tocsr()),
    }


def from_stored(
    corpus: Corpus,
    stored: StoredModel,
    blocks_of: Callable[[str], Iterable[Block]],
    weights: Weights | None = None,
) -> Model:
    """Build a model from its stored form, with rows for ``corpus``. New papers and authors get no topics.

    ``blocks_of`` reads the vectors of the encoder with a given revision. Without ``weights``, they are read
    from the edges.
    """
    ids, names = [topic["id"] for topic in stored.topics], [*corpus.domain_names, ""]
    domains = _places([topic["domain"] for topic in stored.topics], names)
    weights = weights or Weights(
        _matrix(ids, corpus.author_ids, stored.edges["interests"]),
        _matrix(ids, corpus.author_ids, stored.edges["interests"], column=1),
        _matrix(ids, corpus.paper_ids, stored.edges["about"]),
    )
    topics = TopicModel(
        domains=np.where(domains < 0, len(names) - 1, domains),
        words=_words(corpus, stored),
        **weights._asdict(),
        collaborative=np.array([topic["collaborative"] for topic in stored.topics]),
        alignment=_matrix(ids, ids, stored.edges["alignment"]),
        reach=_matrix(ids, names, stored.edges["reach"]).T.tocsr(),
    )
    rankers = {
        name: Ranker(ranker["weights"], SelfCheck(**ranker["check"]))
        for name, ranker in json.loads(stored.parts["rankers.json"]).items()
    }
    space = Space()
    if said := json.loads(stored.parts.get("encoder.json", b"{}")):
        vectors = vectors_of(corpus.text_keys, blocks_of(said["revision"]), said["dimensions"])
        space = Space(EncoderId(said["name"], said["revision"]), said["scale"], vectors)
    labels, terms = [topic["label"] for topic in stored.topics], Terms.of(corpus.concordance, space)
    return Model(topics, ids, labels, Rankers(**rankers), space, terms)


def predecessors(corpus: Corpus, stored: StoredModel) -> Predecessors:
    """Return a stored model's topics, for the next to continue. Format 1 has labels of loose words."""
    ids, labels, domains = ([topic[key] for topic in stored.topics] for key in ("id", "label", "domain"))
    numbering = stored.parts.get("numbering.json")
    last_number, offsets = json.loads(numbering) if numbering else (max(map(_number, ids), default=0), {})
    return Predecessors(
        ids, labels if numbering else [], domains, _words(corpus, stored), last_number, offsets
    )


def encoder_of(stored: StoredModel) -> EncoderId | None:
    said = json.loads(stored.parts.get("encoder.json", b"{}"))
    return EncoderId(said["name"], said["revision"]) if said else None


def _number(topic_id: str) -> int:
    return int(topic_id.rpartition("/")[2])


def _words(corpus: Corpus, stored: StoredModel) -> csr_array:
    topic, word, count = np.load(io.BytesIO(stored.parts["topic_words.npy"]))
    word = _places(json.loads(stored.parts["vocabulary.json"]), corpus.stems)[word]
    return _known(count, word, topic, (len(corpus.stems), len(stored.topics))).T.tocsr()


def _matrix(topics: list[str], others: Sequence[str], groups: list[Edges], column: int = 0) -> csr_array:
    rows = _places([other for edges in groups for other in edges.others], others)
    columns = np.repeat(_places([e.topic for e in groups], topics), [len(e.others) for e in groups] or 0)
    values = np.array([value for edges in groups for value in edges.columns[column]], np.float64)
    return _known(values, rows, columns, (len(others), len(topics)))


def _known(
    values: NDArray[Any], rows: NDArray[Any], columns: NDArray[Any], shape: tuple[int, int]
) -> csr_array:
    keep = (rows >= 0) & (values != 0)
    return csr_array((values[keep], (rows[keep], columns[keep])), shape=shape).sorted_indices()


def _places(wanted: Sequence[str], keys: Sequence[str]) -> NDArray[np.int32]:
    """Return the index in ``keys`` of each wanted key, or -1."""
    place = {key: index for index, key in enumerate(keys)}
    return np.array([place.get(key, -1) for key in wanted], np.int32)


def _npy(array: NDArray[Any]) -> bytes:
    np.save(content := io.BytesIO(), array)
    return content.getvalue()
