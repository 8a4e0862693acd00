"""The Python API.

``Workspace`` gathers its ``methods``. They call ``operations``, which do the work, and ``store`` keeps the
results. ``jobs`` is the queue through which the pages run long operations in processes of their own.
"""

from interfield.workspace.without_database import (
    evaluate_links,
    label_links,
    read_calls,
    train_links,
    train_on_files,
)
from interfield.workspace.workspace import Workspace

__all__ = ["Workspace", "evaluate_links", "label_links", "read_calls", "train_links", "train_on_files"]
