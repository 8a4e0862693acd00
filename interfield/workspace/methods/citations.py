"""Extracting citations from documents, and labelling what each is for."""

from interfield.schema.links import Extracted, LabelReport, LinkReport
from interfield.workspace.methods.base import AnyPath, WorkspaceBase, writes


class CitationMethods(WorkspaceBase):
    @writes
    def extract_links(self, *files: AnyPath, paper: str | None = None) -> list[Extracted]:
        """Add the links in documents and wikis, join them to the loaded papers, and label them.

        ``paper`` is the DOI or id of the paper that a page from Semantic Scholar is about.
        """
        from interfield.workspace.operations import link_extraction

        found = link_extraction.read(files, paper, self._connection.progress)
        return link_extraction.store(self._connection, found)

    @writes
    def label_links(self, model: AnyPath | None = None, *, seed: int = 0) -> LabelReport:
        """Label every link anew, by a model file or the built-in model. Labels that users set stay.

        Citing sentences get the built-in model's labels as they are loaded, with no need for this call.
        """
        from interfield.workspace.store import link_labelling

        return link_labelling.label_all(self._connection, model, seed)

    @writes
    def set_link(self, source: str, target: str, *, category: str | None, grade: str | None = None) -> None:
        """Give one link a label that no model will overwrite. With no category, models may again."""
        from interfield.workspace.operations import link_labels

        link_labels.set_label(self._connection, source, target, category, grade)

    def link_report(self, source: str | None = None, *, top: int = 5) -> LinkReport:
        """Count categories against topics, and list the most influential links, of one paper if named."""
        from interfield.workspace.operations import link_labels

        return link_labels.link_report(self._connection, source, top)
