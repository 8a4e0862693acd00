"""A module for each job. It is imported when ``jobs.NAME`` is first used, so that answering starts fast."""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from . import (  # noqa: F401
        backups,
        bridges,
        contexts,
        corrections,
        discovery,
        domains,
        evaluation,
        fetching,
        file_versions,
        forgetting,
        institutions,
        link_extraction,
        link_labels,
        loading,
        lookup,
        people,
        questions,
        roster,
        start,
        training,
        unloading,
        updating,
    )
else:

    def __getattr__(name: str) -> ModuleType:
        if name.startswith("_"):
            raise AttributeError(name)
        return import_module(f"{__name__}.{name}")
