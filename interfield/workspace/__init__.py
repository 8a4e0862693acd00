"""The Python API: ``workspace.py`` is its front, ``jobs`` do the work, and ``store`` keeps the results."""

from interfield.workspace.workspace import Workspace, train_on_files

__all__ = ["Workspace", "train_on_files"]
