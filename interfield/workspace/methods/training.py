"""Training the model, and evaluating it on years that it has not seen."""

from collections.abc import Sequence
from pathlib import Path
from typing import Unpack

from interfield.schema import reports
from interfield.schema.operations import Plan, PlanKeywords, TrainingKeywords, TrainingOptions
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
        from interfield.workspace.operations import evaluation

        return evaluation.evaluate(self._connection, files, Plan(**options), tasks, methods)

    @takes(Plan)
    def figures(self, *files: AnyPath, out: AnyPath, **options: Unpack[PlanKeywords]) -> list[Path]:
        """Repeat the CTL paper's experiments as ``evaluate`` would, and get the files that were written."""
        from interfield.workspace.operations import evaluation

        return evaluation.figures(self._connection, files, Plan(**options), Path(out))
