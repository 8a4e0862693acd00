"""``Workspace``, the Python API. Each method hands its work to a job, or reads the current snapshot."""

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial, wraps
from os import PathLike
from pathlib import Path
from typing import (
    IO,
    TYPE_CHECKING,
    Any,
    Concatenate,
    Literal,
    ParamSpec,
    Self,
    TypeAlias,
    TypeVar,
    Unpack,
    get_args,
    overload,
)

from interfield.answers.recommend.recommender import Recommender, Result
from interfield.corpus.corpus import Corpus
from interfield.errors import Cure, InterfieldError, NotReadyError
from interfield.graph import browser, library, source_store
from interfield.graph.database import Address
from interfield.models.walk.random_walk import AT_ONCE
from interfield.progress import Progress, silent
from interfield.schema import details, reports
from interfield.schema.answers import Answer, Domain, NoKnownWordError, Profile, Reason
from interfield.schema.bridges import Bridge, BridgeReport
from interfield.schema.display import Table
from interfield.schema.erasure import Erasure
from interfield.schema.links import Extracted, LabelledLink, LabelReport, LinkReport
from interfield.schema.maps import Map, Mapped
from interfield.schema.operations import (
    BUDGET,
    FetchKeywords,
    FetchOptions,
    Plan,
    PlanKeywords,
    TrainingKeywords,
    TrainingOptions,
)
from interfield.schema.options import takes
from interfield.schema.queries import (
    Pair,
    Query,
    QueryKeywords,
    ReviewerKeywords,
    ReviewerQuery,
    TeamKeywords,
    TeamQuery,
)
from interfield.schema.records import Paper
from interfield.schema.reviewers import Reviewers, Submission
from interfield.schema.roster import Listed
from interfield.schema.teams import CallNeeds, Team
from interfield.schema.together import Together
from interfield.schema.updates import SavedQuestion, UpdateReport
from interfield.workspace import operations
from interfield.workspace.batching import Batcher
from interfield.workspace.store.connection import Connection, home_folder
from interfield.workspace.store.snapshot import Snapshots, published

if TYPE_CHECKING:
    from interfield.workspace.jobs.queue import Queue

AnyPath: TypeAlias = str | PathLike[str]

P = ParamSpec("P")
T = TypeVar("T")

log = logging.getLogger("interfield")


def _writes(method: Callable[Concatenate["Workspace", P], T]) -> Callable[Concatenate["Workspace", P], T]:
    """Mark a method that changes the graph. A backup waits until it has returned."""

    @wraps(method)
    def whole(workspace: "Workspace", /, *args: P.args, **kwargs: P.kwargs) -> T:
        with workspace._connection.busy():
            return method(workspace, *args, **kwargs)

    return whole


class Workspace:
    """A bibliography in Neo4j, its model, and the answers that they give. Threads may share one.

    The database is ``address``, else the one in ``NEO4J_URI``, else a private server in ``home``, which is
    started when first needed. ``home`` defaults to ``INTERFIELD_HOME``, else the user's data folder.
    In the examples, ``workspace`` has loaded and learned ``papers``, a file of 300 generated papers.
    """

    def __init__(
        self, home: AnyPath | None = None, *, address: Address | None = None, progress: Progress = silent
    ) -> None:
        self._connection = Connection(home_folder(home), address or Address.from_environment(), progress)
        self._snapshots = Snapshots(self._connection)
        self._with_others = Batcher(self._answer_together, AT_ONCE)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connections. A private server keeps running."""
        self._connection.close()
        self._snapshots.clear()

    def _queue(self) -> "Queue":
        from interfield.workspace.jobs.queue import Queue

        return Queue(self._connection.home, self._connection.address)

    def status(self) -> dict[str, bool]:
        """Say whether anything is loaded and trained. It raises if the database does not answer.

        >>> workspace.status()
        {'loaded': True, 'trained': True}
        """
        state = self._connection.state()
        return {"loaded": bool(state.revision), "trained": bool(state.model)}

    def notices(self) -> list[str]:
        """Say what holds for every answer now: made-up papers, an unfinished change, or a stale model."""
        return self._snapshots.read(operations.lookup.notices)

    # Asking

    @takes(Query)
    def recommend(self, author: str | None = None, **options: Unpack[QueryKeywords]) -> Answer:
        """Name people to work with, why, and on what. The options are the fields of ``Query``.

        >>> answer = workspace.recommend(keywords="image segmentation", top=3)
        >>> [person.homes for person in answer.collaborators]
        [['Machine Learning'], ['Machine Learning'], ['Machine Learning']]
        """
        query = Query(author=author, **options)
        if not query.author or query.engine != "python":
            return self._snapshots.read(lambda now: now.recommender.answer(query))
        if isinstance(answer := self._with_others(query), InterfieldError):  # Walks cost less together.
            raise answer
        return answer

    def _answer_together(self, queries: list[Query]) -> list[Answer | InterfieldError]:
        return self._snapshots.read(lambda now: list(now.recommender.answer_all(queries)))

    @overload
    def recommend_all(
        self, queries: Iterable[Query], *, executor: Executor | None = None
    ) -> Iterator[Answer | InterfieldError]: ...

    @overload
    def recommend_all(
        self, queries: Iterable[Query | Pair], *, executor: Executor | None = None
    ) -> Iterator[Result]: ...

    def recommend_all(
        self, queries: Iterable[Query | Pair], *, executor: Executor | None = None
    ) -> Iterator[Result]:
        """Yield each query's answer, or what is wrong with it, all from the same model.

        >>> asked = [Query(keywords="image segmentation"), Query(author="Nobody")]
        >>> [type(result).__name__ for result in workspace.recommend_all(asked)]
        ['Answer', 'NotFoundError']
        """
        return self._snapshots.read(lambda now: now.recommender).answer_all(queries, executor)

    def together(self, author: str, partner: str) -> Together:
        """Say what two people could work on and what ties them, and draft letters. None is sent.

        >>> partner = workspace.recommend("Maya Placeholder", top=1).collaborators[0]
        >>> workspace.together("Maya Placeholder", partner.id).together == partner.together
        True
        """
        return self._snapshots.read(lambda now: now.recommender.together(Pair(author, partner)))

    @takes(TeamQuery)
    def team(self, *needs: str, **options: Unpack[TeamKeywords]) -> Table[Team]:
        """Name different teams that cover the needs, best first. The options are the fields of ``TeamQuery``.

        >>> (team,) = workspace.team("image segmentation", "wild bees", teams=1)
        >>> team.uncovered
        []
        """
        query = TeamQuery(needs=needs, **options)
        return Table(self._snapshots.read(lambda now: now.team_builder.teams(query)))

    def propose_needs(self, text: str) -> CallNeeds:
        """Read from a call what a team must have, each with its sentence, and what is ruled out."""
        return self._snapshots.read(lambda now: now.team_builder.propose(text))

    @takes(ReviewerQuery)
    def reviewers(self, *proposals: Submission, **options: Unpack[ReviewerKeywords]) -> Table[Reviewers]:
        """Name independent reviewers for each proposal. The options are the fields of ``ReviewerQuery``.

        >>> (found,) = workspace.reviewers(Submission("s1", "wild bees", ["Maya Placeholder"]), top=3)
        >>> [one.why[0].kind for one in found.conflicts if one.name == "Maya Placeholder"]
        ['applicant']
        """
        query = ReviewerQuery(**options)
        return Table(
            self._snapshots.read(
                lambda now: now.reviewer_finder.reviewers(proposals, query, operations.roster.listed(now))
            )
        )

    def between(self, field: str, other: str, top: int = 10) -> Bridge:
        """Get the people who broker most between two fields, and the flows by year, without categories."""
        return self._snapshots.read(lambda now: operations.bridges.one_pair(now.fields, (field, other), top))

    def bridges(self, out: AnyPath, between: Sequence[str] | None = None, *, top: int = 10) -> BridgeReport:
        """Write the tables, plot and network of every pair of fields, or of the two in ``between``.

        It needs no trained model. ``top`` limits the brokers in the report, not those in the files.
        """
        fields = self._snapshots.read(lambda now: now.fields)
        return operations.bridges.write(self._connection, fields, Path(out), between, top, self.methods())

    def map(self, of: Mapped = "papers") -> Map:
        """Place the papers, or the people, by meaning and ties. The same data give the same map."""
        from interfield.fields.discovery.maps import map_of

        if of not in get_args(Mapped):
            raise InterfieldError(f"There is no map of {of!r}. Choose papers or people.")
        return self._snapshots.read(lambda now: map_of(now.corpus, now.layout, of))

    def methods(self) -> str:
        """Word the data, the settings and the version as a paragraph for a paper."""
        return self._snapshots.read(operations.lookup.methods)

    # Looking up

    def overview(self) -> details.Overview:
        """Say what is loaded, and which model answers."""
        return self._snapshots.read(operations.lookup.overview)

    def domains(self) -> Table[Domain]:
        """List the domains, with their sizes."""
        return Table(self._snapshots.read(lambda now: now.directory.domains()))

    def author(self, name_or_id: str) -> Profile:
        """Get one person. A name that several bear raises ``AmbiguousError``."""
        return self._snapshots.read(lambda now: now.directory.profile(now.directory.author(name_or_id)))

    def find_authors(self, typed: str, limit: int = 20, offset: int = 0) -> Table[Profile]:
        """List people with a name part that begins with each typed word, the most published first."""
        directory = self._snapshots.read(lambda now: now.directory)
        return Table(map(directory.profile, directory.search(typed, offset + limit)[offset:]))

    def candidates(self, typed: str) -> tuple[list[Profile], bool]:
        """List whom a name may mean, and say whether they bear it as typed or only come near it."""
        directory = self._snapshots.read(lambda now: now.directory)
        people, exact = directory.candidates(typed)
        return list(map(directory.profile, people)), exact

    def institutions(self, typed: str = "", limit: int | None = None) -> Table[details.Employer]:
        """List institutions, the largest first: all, or those that fit some typed words or initials."""
        posts = self._snapshots.read(lambda now: now.corpus.posts)
        return Table(posts.search(typed, limit or len(posts.ids)))

    def career(self, name_or_id: str) -> details.Career:
        """Get a person with their institutions, papers, interests and co-authors."""
        return self._snapshots.read(lambda now: operations.lookup.career(now, name_or_id))

    def topics(self, domain: str | None = None) -> Table[details.TopicSummary]:
        """List the model's topics, of all domains or of one."""
        return Table(self._snapshots.read(lambda now: operations.lookup.topics(now, domain)))

    def topic(self, id: str) -> details.TopicDetails:
        """Get a topic with its experts, papers and aligned topics."""
        return self._snapshots.read(lambda now: operations.lookup.topic(now, id))

    def meetings(self, domain: str, other: str, top: int = 20) -> Table[details.Meeting]:
        """List the pairs of topics on which two domains meet, the strongest first."""
        return Table(self._snapshots.read(lambda now: operations.lookup.meetings(now, domain, other, top)))

    def paper(self, id: str) -> details.PaperDetails:
        """Get a paper with its authors and topics."""
        return self._snapshots.read(lambda now: operations.lookup.paper(now, id))

    def links(
        self, source: str | None = None, target: str | None = None, limit: int = 100, offset: int = 0
    ) -> Table[LabelledLink]:
        """List the links from one paper or page, to one, or between two, the most influential first."""
        return Table(
            self._snapshots.read(lambda now: operations.lookup.links(now, source, target, limit, offset))
        )

    def captions(self, reasons: Iterable[Reason]) -> details.Captions:
        """Get the names and titles behind the ids in some reasons."""
        listed = list(reasons)
        return self._snapshots.read(lambda now: operations.lookup.captions(now, listed))

    def query(self, name: str, /, **parameters: Any) -> Table[dict[str, Any]]:
        """Run a query of the Cypher library, and get its rows. The server refuses it if it writes."""
        self._connection.state()
        return Table(library.find(name).run(self._connection.database, parameters))

    def browser_link(
        self, authors: Sequence[str] = (), papers: Sequence[str] = (), topics: Sequence[str] = ()
    ) -> str | None:
        """Get an address that shows these nodes in Neo4j Browser, if the database is the private one."""
        ports = self._connection.browser_ports()
        return browser.link(ports, browser.subgraph(authors, papers, topics)) if ports else None

    # Files in, and the bibliography out

    def load(
        self,
        *files: AnyPath,
        domain: str | None = None,
        format: str | None = None,
        strict: bool = False,
        dry_run: bool = False,
        encoding: str | None = None,
        columns: Mapping[str, str] | None = None,
        executor: Executor | None = None,
    ) -> reports.LoadReport:
        """Add the papers of files, folders and zip archives, in ``domain`` if given.

        With ``strict``, one bad record stops it all. A dry run only counts, and needs no database.
        ``columns`` has a table's heading for some fields, as in ``{"title": "Titel"}``.
        An ``executor`` reads the files.

        >>> workspace.load(papers, dry_run=True).papers
        300
        """
        readings = operations.loading.read_files(
            files,
            domain,
            self._connection.progress,
            format=format,
            strict=strict,
            encoding=encoding,
            columns=columns,
            executor=executor,
        )
        if dry_run:
            return operations.loading.rehearse(readings)
        with self._connection.busy():
            return operations.loading.load(self._connection, readings)

    @_writes
    def unload(self, *files: AnyPath) -> reports.Unloaded:
        """Remove what only these files brought. Each is a path, or a name or id that ``files`` lists."""
        return operations.unloading.unload(self._connection, files)

    def files(self) -> list[reports.LoadedFile]:
        """List the files that are loaded."""
        self._connection.state()
        return source_store.list_sources(self._connection.database)

    def papers(self) -> list[Paper]:
        """List the merged papers, by id."""
        return published(self._connection).papers

    def write_graphml(self, graph: Literal["coauthors", "citations"], stream: IO[bytes]) -> None:
        """Write the network of co-authors or of citations, as Gephi reads it."""
        from interfield.exports.graphml import write_graphml

        write_graphml(published(self._connection), graph, stream)

    def backup(self, file: AnyPath) -> None:
        """Write all that the private server holds to one file. The server is stopped meanwhile."""
        operations.backups.back_up(self._connection, Path(file))
        self.close()

    def restore(self, file: AnyPath) -> Path | None:
        """Put a backup in place of the private server's graph, and get the folder that keeps the old one."""
        former = operations.backups.restore(self._connection, Path(file))
        self.close()
        return former

    # Keeping up to date

    @_writes
    def update(
        self, *files: AnyPath, domain: str | None = None, executor: Executor | None = None
    ) -> UpdateReport:
        """Load the files that are new, or with none repeat the fetches. Then bring the model up to date.

        >>> workspace.update(papers).new_papers
        0
        """
        return operations.updating.update(self._connection, files, domain, executor)

    def last_update(self) -> UpdateReport | None:
        """Get the latest report that had anything to tell."""
        return operations.questions.last_report(self._connection)

    @_writes
    def save_question(self, query: Query) -> SavedQuestion:
        """Have every update ask this again, and report whom it names for the first time."""
        return operations.questions.save(self._connection, query)

    def questions(self) -> list[SavedQuestion]:
        """List the saved questions."""
        return operations.questions.listed(self._connection)

    @_writes
    def remove_question(self, id: str) -> None:
        """Stop asking a saved question."""
        operations.questions.remove(self._connection, id)

    # Fetching

    @_writes
    def start(
        self, orcid: str, *, text: str, keywords: str, top: int = 10, budget: int = BUDGET
    ) -> reports.StartReport:
        """Fetch the papers round a researcher and her question from OpenAlex, load, train and answer.

        ``budget`` is in filtered requests, and a search counts for ten. The same call again resumes.
        """
        query = Query(author=orcid or None, text=text, keywords=keywords, top=top)
        asker, folder, parts, spent, stopped = operations.start.fetch(
            self._connection, orcid, text, keywords, budget
        )
        totals = operations.start.learn(self._connection, folder, asker)
        try:
            answer = self._snapshots.read(lambda now: now.recommender.answer(replace(query, author=asker)))
        except NoKnownWordError as error:
            if not stopped:
                raise
            raise InterfieldError(f"{error} {stopped}", Cure.RESUME) from error
        return reports.StartReport(answer, parts, totals, budget, spent, stopped)

    @takes(FetchOptions)
    def fetch_roster(self, out: AnyPath, **options: Unpack[FetchKeywords]) -> reports.FetchReport:
        """Save the works of the roster's people, wherever they worked, as ``fetch_openalex`` does."""
        people, unknown = operations.roster.openalex_ids(self._connection)
        if not people:
            cause = "Nobody on the roster has an ORCID or an OpenAlex id" if unknown else "There is no roster"
            raise NotReadyError(f"{cause}.", Cure.LOAD_ROSTER)
        if unknown:
            log.warning("Left out until the roster gives their ORCID or OpenAlex id: %s.", "; ".join(unknown))
        return operations.fetching.fetch_openalex(
            out, people=people, progress=self._connection.progress, **options
        )

    @_writes
    def fetch_contexts(self, *, limit: int | None = None, retry: bool = False) -> reports.ContextReport:
        """Add the sentences in which the loaded papers cite. The same call again resumes.

        It asks about at most ``limit`` more papers, and with ``retry`` about those that gave nothing before.
        """
        return operations.contexts.fetch(self._connection, limit, retry)

    # Correcting people, institutions and domains

    def review_authors(self, *, roster: bool = False) -> list[reports.Doubt]:
        """List the people who may have been wrongly merged or split, the weightiest case first.

        With ``roster``, only the cases of people on the roster are listed.
        """
        return self._snapshots.read(lambda now: operations.people.review(now, roster))

    @_writes
    def merge_authors(self, *ids: str) -> Profile:
        """Say that these are one person, who keeps the first id."""
        return self.author(operations.people.merge_people(self._connection, ids))

    @_writes
    def split_author(self, id: str, *papers: str) -> Profile:
        """Say that some of a person's papers are a namesake's, and get the namesake."""
        return self.author(operations.people.split_person(self._connection, id, papers))

    @_writes
    def rename_author(self, id: str, name: str) -> Profile:
        """Show a person under another name. They still answer to those that their papers use."""
        return self.author(operations.people.rename_person(self._connection, id, name))

    @_writes
    def confirm_authors(self, *ids: str) -> None:
        """Say that each of these is one person, and a different one."""
        operations.people.confirm_people(self._connection, ids)

    def preview_forgetting(self, id: str) -> Erasure | None:
        """Say whom and what ``forget_author`` would remove. None if they are forgotten already."""
        return operations.forgetting.preview(self._connection, id)

    @_writes
    def forget_author(self, id: str, *, undo: bool = False) -> reports.Totals:
        """Remove a person, and keep them out of later loads until this is undone."""
        self._snapshots.clear()
        return (operations.forgetting.remember if undo else operations.forgetting.forget)(
            self._connection, id
        )

    @_writes
    def load_roster(self, sheet: AnyPath) -> list[Listed]:
        """Replace the roster. Rows that match nobody are kept, and matched again after each load."""
        operations.roster.load(self._connection, sheet)
        return self.roster()

    def roster(self) -> list[Listed]:
        """List the roster's rows, each with the author that it matches, or those whom it may mean."""
        return list(self._snapshots.read(operations.roster.listed))

    @_writes
    def accept_match(self, name: str, person: str) -> list[Listed]:
        """Say whom the roster's row with this name or id means, and get the roster."""
        operations.roster.accept(self._connection, name, self.author(person).id)
        return self.roster()

    @_writes
    def reject_match(self, name: str, person: str | None = None) -> list[Listed]:
        """Say that the row with this name or id does not mean a person: by default, its match."""
        operations.roster.reject(self._connection, name, person and self.author(person).id)
        return self.roster()

    @_writes
    def clear_roster(self) -> None:
        """Remove the roster."""
        operations.roster.clear(self._connection)

    @_writes
    def merge_institutions(self, *ids: str) -> details.Employer:
        """Say that these are one institution, which keeps the first id and name."""
        return self._institution(operations.institutions.merge(self._connection, ids))

    @_writes
    def split_institution(self, id: str, *spellings: str) -> details.Employer:
        """Say that some of an institution's spellings mean another one, and get that one."""
        return self._institution(operations.institutions.split(self._connection, id, spellings))

    @_writes
    def rename_institution(self, id: str, name: str) -> details.Employer:
        """Show an institution under another name."""
        return self._institution(operations.institutions.rename(self._connection, id, name))

    def _institution(self, id: str) -> details.Employer:
        posts = self._snapshots.read(lambda now: now.corpus.posts)
        return posts.employer(posts.named(id)[0])

    @_writes
    def assign_domains(self, sheet: AnyPath) -> list[Domain]:
        """Give domains by venue, from a sheet of the two, to the papers whose records have none."""
        operations.domains.assign(self._connection, sheet)
        return self.domains()

    @_writes
    def discover_domains(
        self, count: int | None = None, *, all: bool = False, fine: bool = False
    ) -> list[Domain]:
        """Group the papers that are in no domain, or ``all``. With ``fine``, all go into subfields."""
        if all or fine:
            operations.discovery.regroup(self._connection, count, fine)
        else:
            operations.discovery.discover(self._connection, count)
        return self.domains()

    @_writes
    def rename_domain(self, old: str, new: str) -> list[Domain]:
        """Give a domain a name that no other has."""
        operations.domains.rename(self._connection, [old], new, merging=False)
        return self.domains()

    @_writes
    def merge_domains(self, *names: str, into: str | None = None) -> list[Domain]:
        """Make one domain of several. By default it takes the first one's name."""
        if len(names) + bool(into) < 2:
            raise InterfieldError("Name at least two domains.")
        operations.domains.rename(self._connection, names, into or names[0], merging=True)
        return self.domains()

    def corrections(self) -> list[reports.Correction]:
        """List the corrections of people, institutions, domains, the roster and links, the latest first."""
        return operations.corrections.listed(self._connection)

    @_writes
    def undo(self, id: str) -> None:
        """Take one correction back. It is refused while a later one rests on it."""
        operations.corrections.undo(self._connection, id)

    # Training and evaluating

    @takes(TrainingOptions)
    @_writes
    def train(self, **options: Unpack[TrainingKeywords]) -> reports.TrainReport:
        """Learn topics and rankers from the loaded papers, and replace the model in one step.

        >>> set(workspace.train(topics=5, iterations=30, seed=1, workers=1).topics.values())
        {5}
        """
        return operations.training.train(self._connection, TrainingOptions(**options))

    @takes(Plan)
    def evaluate(
        self,
        *files: AnyPath,
        tasks: Sequence[str] = (),
        methods: Sequence[str] = (),
        **options: Unpack[PlanKeywords],
    ) -> reports.EvaluationReport:
        """Train on the years before ``split``, and score the methods on those from there to ``end``.

        With files it needs no database. With none it reads the loaded papers, and leaves their model alone.
        Every task and method is scored unless some are named, and pairs and years are chosen unless they are.
        """
        return operations.evaluation.evaluate(self._connection, files, Plan(**options), tasks, methods)

    @takes(Plan)
    def figures(self, *files: AnyPath, out: AnyPath, **options: Unpack[PlanKeywords]) -> list[Path]:
        """Repeat the CTL paper's experiments as ``evaluate`` would, and get the files that were written."""
        return operations.evaluation.figures(self._connection, files, Plan(**options), Path(out))

    # Citations and their labels

    @_writes
    def extract_links(self, *files: AnyPath, paper: str | None = None) -> list[Extracted]:
        """Add the links in documents and wikis, joined to the papers that are loaded.

        ``paper`` is the DOI or id of the paper that a page from Semantic Scholar is about.
        """
        found = operations.link_extraction.read(files, paper, self._connection.progress)
        return operations.link_extraction.store(self._connection, found)

    @_writes
    def label_links(self, model: AnyPath | None = None, *, seed: int = 0) -> LabelReport:
        """Write category, influence and divergence onto each edge, by a model file or the default model."""
        return operations.link_labels.label_graph(self._connection, model, seed)

    @_writes
    def set_link(self, source: str, target: str, *, category: str | None, grade: str | None = None) -> None:
        """Give one link a label that no model will overwrite. With no category, models may again."""
        operations.link_labels.set_label(self._connection, source, target, category, grade)

    def link_report(self, source: str | None = None, *, top: int = 5) -> LinkReport:
        """Count categories against topics, and list the most influential links, of one paper if named."""
        return operations.link_labels.link_report(self._connection, source, top)


@takes(TrainingOptions)
def train_on_files(
    *files: AnyPath, progress: Progress = silent, **options: Unpack[TrainingKeywords]
) -> Callable[[Iterable[Query]], Iterator[Answer | InterfieldError]]:
    """Train in memory, with no database, and get a function that answers as ``recommend_all`` does.

    >>> recommend_all = train_on_files(papers, topics=5, iterations=30)
    >>> [len(answer.collaborators) for answer in recommend_all([Query(text="wild bees", top=2)])]
    [2]
    """
    training = operations.training.TrainingRun(TrainingOptions(**options))
    encoding, bibliography = training.encoding(progress), operations.loading.bibliography_of(files, progress)
    space = encoding.in_memory(corpus := Corpus.of(bibliography), bibliography)
    recommender = Recommender(corpus, training.fit(corpus, space, progress))
    return partial(recommender.answer_all, executor=training.parallel.executor)
