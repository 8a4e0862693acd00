"""From a corpus to a model."""

import math
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits

from interfield.corpus.arrays import Indices, occurrences
from interfield.corpus.contact import training_homes
from interfield.corpus.corpus import Corpus
from interfield.models.encoder.space import Space
from interfield.models.model import Model
from interfield.models.parallel import SERIAL, Parallel
from interfield.models.ranker.rankers import Rankers
from interfield.models.ranker.training import train_rankers
from interfield.models.terms import Terms
from interfield.models.topics.ctl import fit_ctl
from interfield.models.topics.labels import topic_labels
from interfield.models.topics.model import Documents, TopicModel, TopicSettings
from interfield.models.topics.succession import Predecessors, continued, topic_ids
from interfield.parallel import meanwhile
from interfield.progress import Progress, silent

_SMALL_CORPUS = 500
_LOOKING_BACK = "Learning the topics of the past"


def train(
    corpus: Corpus,
    settings: TopicSettings,
    *,
    space: Space | None = None,
    last: Predecessors | None = None,
    seed: int = 0,
    parallel: Parallel = SERIAL,
    rank: bool = True,
    progress: Progress = silent,
) -> Model:
    """Without ``rank``, ``best`` learns nothing and answers by its plain scores.

    Without the papers' vectors in ``space``, the model matches texts by their words alone.
    A topic that continues one of the ``last`` model keeps its id and label.
    """
    space, last = space or Space(), last or Predecessors()

    def learn_to_rank(progress: Progress) -> Rankers:
        def topics_of(past: Corpus) -> TopicModel:
            brief = replace(settings, iterations=math.ceil(settings.iterations / 3))
            progress(_LOOKING_BACK, 0, 1)
            found = train_topics(past, brief, seed=seed, parallel=parallel)
            progress(_LOOKING_BACK, 1, 1)
            return found

        return train_rankers(corpus, space, topics_of, seed, progress, parallel) if rank else Rankers()

    # The rankers mostly keep Python busy and the samplers do not, so they go well together.
    # How a sum is shared among threads would change the model, so each sum has one.
    with threadpool_limits(1), meanwhile(learn_to_rank, progress) as learned:
        topics = train_topics(corpus, settings, seed=seed, parallel=parallel, progress=progress)
        terms = Terms.of(corpus.concordance, space)
        rankers = learned()
    domains = [[*corpus.domain_names, ""][domain] for domain in topics.domains]
    kept = continued(last, domains, topics.words)
    labels = topic_labels(
        corpus, topics, terms, {new: last.labels[old] for new, old in kept.items() if last.labels}
    )
    return Model(topics, topic_ids(last, domains, topics.words, kept), labels, rankers, space, terms)


def train_topics(
    corpus: Corpus,
    settings: TopicSettings,
    *,
    seed: int,
    parallel: Parallel = SERIAL,
    progress: Progress = silent,
) -> TopicModel:
    """CTL over the corpus, cut down to what the graph can hold, so that a stored model answers the same."""
    documents, kept = documents_of(corpus)
    model = fit_ctl(documents, settings, seed=seed, parallel=parallel, progress=progress)
    words = (model.words.data, kept[model.words.indices], model.words.indptr)
    return replace(
        model,
        words=csr_array(words, shape=(len(model.domains), len(corpus.stems))).sorted_indices(),
        home_interests=_only(model.home_interests, model.interests > 0),
        reach=_only(model.reach, np.arange(documents.domains) < len(corpus.domain_names)),
    )


def documents_of(corpus: Corpus) -> tuple[Documents, Indices]:
    """What the samplers see of a corpus, and which of its stems are their words."""
    # A word of one paper alone ties no papers together. A small corpus cannot spare it, though.
    shared = occurrences(corpus.words.indices, len(corpus.stems)) > 1
    kept = np.flatnonzero(shared | (len(corpus.paper_ids) < _SMALL_CORPUS))
    documents = Documents(
        words=corpus.words[:, kept],
        authors=corpus.standing_teams,
        venues=corpus.venues.astype(np.int32),
        homes=training_homes(corpus).astype(np.int32),
        domains=len(corpus.domain_names) + 1,
    )
    return documents, kept


def _only(matrix: csr_array, keep: object) -> csr_array:
    kept = matrix.multiply(keep).tocsr()
    kept.eliminate_zeros()
    return kept.sorted_indices()
