"""Training the model, and evaluating it on years that it has not seen."""

from collections.abc import Sequence
from pathlib import Path
from typing import Unpack

from interfield.schema import reports
from interfield.schema.operations import (
    EvaluationKeywords,
    EvaluationOptions,
    TrainingKeywords,
    TrainingOptions,
)
from interfield.schema.options import takes
from interfield.workspace.methods.base import AnyPath, WorkspaceBase, writes


class TrainingMethods(WorkspaceBase):
    @takes(TrainingOptions)
    @writes
    def train(self, **options: Unpack[TrainingKeywords]) -> reports.TrainReport:
        """Learn topics and rankers from the loaded papers, and replace the model in one step.

        >>> set(workspace.train(topics=5, iterations=30, seed=1, workers=1).topics.values())
        {5}
        """
        from interfield.workspace.operations import training

        return training.train(self._connection, TrainingOptions(**options))

    @takes(EvaluationOptions)
    def evaluate(
        self,
        *files: AnyPath,
        tasks: Sequence[str] = (),
        methods: Sequence[str] = (),
        **options: Unpack[EvaluationKeywords],
    ) -> reports.EvaluationReport:
        """Train on the years before ``split``, and score the methods on those from there to ``end``.

        With files it needs no database. With none it reads the loaded papers, and leaves their model alone.
        By default it scores every task and method, and chooses the pairs of domains and the years itself.
        """
        from interfield.workspace.operations import evaluation

        return evaluation.evaluate(self._connection, files, EvaluationOptions(**options), tasks, methods)

    @takes(EvaluationOptions)
    def figures(self, *files: AnyPath, out: AnyPath, **options: Unpack[EvaluationKeywords]) -> list[Path]:
        """Repeat the CTL paper's experiments as ``evaluate`` would, and get the files that were written."""
        from interfield.workspace.operations import evaluation

        return evaluation.figures(self._connection, files, EvaluationOptions(**options), Path(out))
