"""Reviewers from files alone, with no database. The papers are encoded, and no topic is learned."""

from collections.abc import Sequence

from interfield.answers.reviewers.finder import ReviewerFinder
from interfield.corpus.corpus import Corpus
from interfield.corpus.directory import Directory
from interfield.progress import Progress
from interfield.schema.operations import TrainingOptions
from interfield.schema.queries import ReviewerQuery
from interfield.schema.reviewers import Reviewers, Submission
from interfield.search.engine import Search
from interfield.workspace.operations.loading import Paths, bibliography_of
from interfield.workspace.operations.training import TrainingRun


def from_files(
    files: Paths,
    submissions: Sequence[Submission],
    query: ReviewerQuery,
    encoder: str | None,
    progress: Progress,
) -> list[Reviewers]:
    bibliography = bibliography_of(files, progress)
    corpus = Corpus.of(bibliography)
    space = TrainingRun(TrainingOptions(encoder=encoder)).encoding(progress).in_memory(corpus, bibliography)
    return ReviewerFinder(Directory(corpus), Search(corpus, space)).reviewers(submissions, query)
