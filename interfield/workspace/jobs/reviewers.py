"""Reviewers from files alone, with no database. The papers are encoded, and no topic is learned."""

from collections.abc import Sequence

from interfield.models.corpus.corpus import Corpus
from interfield.models.corpus.directory import Directory
from interfield.models.meaning.reader import Meaning
from interfield.models.reviewers.finder import ReviewerFinder
from interfield.progress import Progress
from interfield.schema.jobs import TrainingOptions
from interfield.schema.queries import ReviewerQuery
from interfield.schema.reviewers import Reviewers, Submission
from interfield.workspace.jobs.loading import Paths, bibliography_of
from interfield.workspace.jobs.training import Run


def from_files(
    files: Paths,
    submissions: Sequence[Submission],
    query: ReviewerQuery,
    encoder: str | None,
    progress: Progress,
) -> list[Reviewers]:
    bibliography = bibliography_of(files, progress)
    corpus = Corpus.of(bibliography)
    space = Run(TrainingOptions(encoder=encoder)).encoding(progress).in_memory(corpus, bibliography)
    return ReviewerFinder(Directory(corpus), Meaning.of(space)).reviewers(submissions, query)
