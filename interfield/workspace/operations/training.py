"""Training a model on the graph's papers, and storing it in the graph."""

import logging
from collections import Counter
from dataclasses import asdict, replace
from itertools import chain, combinations

from interfield.corpus.contact import Contact
from interfield.corpus.corpus import Corpus
from interfield.corpus.diagnostics import diagnose
from interfield.errors import NotReadyError
from interfield.graph.bibliography_store import was_merged_by_earlier_rules
from interfield.graph.model_store import last_model, stage_model, sweep
from interfield.graph.state import UNFINISHED, read_state
from interfield.graph.vector_store import keep_vectors
from interfield.graph.writer import sole_writer
from interfield.models import training
from interfield.models.encoder.hub import DEFAULT, EncoderId
from interfield.models.encoder.space import Space
from interfield.models.model import Model
from interfield.models.parallel import Parallel
from interfield.models.topics.model import TopicSettings
from interfield.models.topics.succession import Predecessors
from interfield.progress import Progress
from interfield.schema.operations import TrainingOptions
from interfield.schema.reports import TrainReport, Unmet
from interfield.workspace.store.changeset import changing
from interfield.workspace.store.connection import Connection
from interfield.workspace.store.meaning import NONE, Encoding, chosen_encoder
from interfield.workspace.store.model_conversion import edges_of, encoder_of, predecessors, to_stored
from interfield.workspace.store.snapshot import Snapshot, Snapshots

log = logging.getLogger("interfield")


class TrainingRun:
    """One training's options, checked and with their defaults filled in."""

    def __init__(self, options: TrainingOptions) -> None:
        topics, self.seed = options.topics, options.seed
        self.settings = TopicSettings(topics)
        if options.as_published:
            self.settings = TopicSettings.paper(120 if topics is None else topics)
        if options.iterations is not None:
            self.settings = replace(self.settings, iterations=options.iterations)
        self.parallel, self._encoder = Parallel.of(options.workers, options.executor), options.encoder

    def encoding(self, progress: Progress, last: EncoderId = DEFAULT) -> Encoding:
        return Encoding(chosen_encoder(self._encoder, progress, last), self.parallel, progress)

    def fit(
        self, corpus: Corpus, space: Space, progress: Progress, last: Predecessors | None = None
    ) -> Model:
        for finding in diagnose(corpus):
            log.warning(finding)
        return training.train(
            corpus,
            self.settings,
            space=space,
            last=last,
            seed=self.seed,
            parallel=self.parallel,
            progress=progress,
        )


def train(connection: Connection, options: TrainingOptions) -> TrainReport:
    """Train on the loaded papers, and swap the new model for the one that answers."""
    if was_merged_by_earlier_rules(connection.database):
        with changing(connection, about_to_train=True):
            pass
    report = _replace_model(connection, options)
    make_indexes(connection)
    return report


def make_indexes(connection: Connection) -> None:
    """Build and cache the indexes that answers use, so that the first answer is as quick as later ones."""
    Snapshots(connection).read(lambda now: now.state.model and now.state.revision and now.recommender)


def _replace_model(connection: Connection, options: TrainingOptions) -> TrainReport:
    run, database = TrainingRun(options), connection.database
    with sole_writer(database) as writer:
        snapshot = Snapshot(connection, read_state(database))
        if snapshot.state.loading:
            raise NotReadyError(UNFINISHED)
        corpus = snapshot.corpus
        earlier = last_model(database, snapshot.state.model)
        last = predecessors(corpus, earlier) if earlier else Predecessors()
        encoding = run.encoding(connection.progress, (earlier and encoder_of(earlier)) or DEFAULT)
        model = run.fit(corpus, space := encoding.in_graph(corpus, writer), connection.progress, last)
        settings = {**asdict(run.settings), "seed": run.seed}
        stored = to_stored(corpus, model, snapshot.state.revision, settings, last)
        # These take no part in the id, so that equal models have one id however they were made.
        stored.settings.update(
            workers=run.parallel.threads,
            papers=len(corpus.paper_ids),
            as_published=options.as_published,
            encoder=space.encoder.name or NONE,
        )
        is_whole = snapshot.state.model_is_current and earlier and "folded" not in earlier.settings
        if is_new := stored.id != snapshot.state.model or not is_whole:
            stage_model(writer, stored, edges_of(corpus, model), connection.progress)
        keep_vectors(writer, corpus.text_keys)
    with sole_writer(database) as writer:
        if (state := read_state(database)).model == stored.id and state.model_is_current:
            Snapshot(connection, state).remember(model)
        sweep(writer, chain(corpus.paper_ids, corpus.author_ids) if is_new and snapshot.state.model else ())
    return TrainReport(
        model=stored.id,
        papers=len(corpus.paper_ids),
        authors=len(corpus.author_ids),
        topics=dict(Counter(topic["domain"] for topic in stored.topics)),
        collaboration_topics=int(model.topics.collaborative.sum()),
        checks={name: ranker.check for name, ranker in vars(model.rankers).items()},
        encoder=space.encoder.name or None,
        unmet=_unmet(corpus, model),
    )


def _unmet(corpus: Corpus, model: Model) -> list[Unmet]:
    """List the pairs that have not met, among the fields that have topics."""
    contact, names, sizes = Contact.within(corpus), corpus.domain_names, corpus.domains.sum(axis=0)
    met, fields = contact.met, sorted(set(model.topics.domains.tolist()) - {len(names)})
    pairs = sorted(combinations(fields, 2), key=lambda pair: -sizes[list(pair)].min())
    return [Unmet(names[a], names[b], int(contact.papers[a, b])) for a, b in pairs if not met[a, b]]


def next_encoding(connection: Connection, progress: Progress) -> Encoding:
    """The encoding that the next training would use."""
    earlier = last_model(connection.database, connection.state().model)
    return TrainingRun(TrainingOptions()).encoding(progress, (earlier and encoder_of(earlier)) or DEFAULT)
