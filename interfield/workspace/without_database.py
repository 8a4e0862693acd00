"""The functions of the Python API that work on files alone.

Like the methods of ``Workspace``, each imports its operation only when it is called.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Unpack

from interfield.answers.recommend.recommender import Recommender
from interfield.corpus.corpus import Corpus
from interfield.corpus.directory import Directory
from interfield.errors import InterfieldError
from interfield.models.terms import Terms
from interfield.progress import Progress, silent
from interfield.schema.answers import Answer
from interfield.schema.calls import Call, CallQuery, CallRound
from interfield.schema.links import DEFAULT_METHOD, Label, LinkEvaluation, LinkTraining
from interfield.schema.operations import TrainingKeywords, TrainingOptions
from interfield.schema.options import takes
from interfield.schema.queries import Query
from interfield.search.engine import Search
from interfield.workspace.methods.base import AnyPath


@takes(TrainingOptions)
def train_on_files(
    *files: AnyPath, progress: Progress = silent, **options: Unpack[TrainingKeywords]
) -> Callable[[Iterable[Query]], Iterator[Answer | InterfieldError]]:
    """Train in memory, with no database, and get a function that answers as ``recommend_all`` does.

    >>> recommend_all = train_on_files(papers, topics=5, iterations=30)
    >>> [len(answer.collaborators) for answer in recommend_all([Query(text="wild bees", top=2)])]
    [2]
    """
    from interfield.workspace.operations import loading, training

    run = training.TrainingRun(TrainingOptions(**options))
    encoding, bibliography = run.encoding(progress), loading.bibliography_of(files, progress)
    space = encoding.in_memory(corpus := Corpus.of(bibliography), bibliography)
    recommender = Recommender(corpus, run.fit(corpus, space, progress))
    return partial(recommender.answer_all, executor=run.parallel.executor)


def read_calls(*paths: AnyPath) -> list[Call]:
    """Read funding calls from sheets, documents and folders, for ``Workspace.calls``."""
    from interfield.loaders import calls

    return calls.read_calls(*paths)


def calls_on_files(
    calls: Sequence[Call], files: Sequence[AnyPath], query: CallQuery, encoder: str | None, progress: Progress
) -> CallRound:
    """Match calls to the authors of some files. That needs the papers' meaning, but no topics."""
    from interfield.answers.calls.matching import CallMatcher
    from interfield.workspace.operations import loading, training

    encoding = training.TrainingRun(TrainingOptions(encoder=encoder)).encoding(progress)
    bibliography = loading.bibliography_of(files, progress)
    space = encoding.in_memory(corpus := Corpus.of(bibliography), bibliography)
    search = Search(corpus, space, Terms.of(corpus.concordance, space))
    return CallMatcher(Directory(corpus), search, told={}).round(calls, query)


def train_links(
    *files: AnyPath, out: AnyPath, method: str = DEFAULT_METHOD, seed: int = 0, progress: Progress = silent
) -> LinkTraining:
    """Learn the categories and grades of the links in the files, and write the model to ``out``."""
    from interfield.workspace.operations import link_models

    return link_models.train_links(*files, out=out, method=method, seed=seed, progress=progress)


def label_links(file: AnyPath, model: AnyPath | None = None) -> list[Label]:
    """Return a label for each link in the file, by the given model or the default one."""
    from interfield.workspace.operations import link_models

    return link_models.label_links(file, model)


def evaluate_links(
    file: AnyPath, *, methods: Sequence[str] = (), seed: int = 0, progress: Progress = silent
) -> LinkEvaluation:
    """Score the methods, by default all six, on five folds of the file's links."""
    from interfield.workspace.operations import link_models

    return link_models.evaluate_links(file, methods=methods, seed=seed, progress=progress)
