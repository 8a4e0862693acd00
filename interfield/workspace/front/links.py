"""Citations and their labels."""

from os import PathLike

from interfield.schema.links import Extracted, LabelReport, LinkReport
from interfield.workspace.front.base import Base


class Links(Base):
    def extract_links(self, *files: str | PathLike[str], paper: str | None = None) -> list[Extracted]:
        """Add the links in documents and wikis, joined to the papers that are loaded.

        ``paper`` is the DOI or id of the paper that a page from Semantic Scholar is about.
        """
        from interfield.workspace.jobs import link_extraction

        return link_extraction.store(
            self._connection, link_extraction.read(files, paper, self._connection.progress)
        )

    def label_links(self, model: str | PathLike[str] | None = None, *, seed: int = 0) -> LabelReport:
        """Write category, influence and divergence onto each edge, by a model file or the default model."""
        from interfield.workspace.jobs import link_labels

        return link_labels.label_graph(self._connection, model, seed)

    def set_link(self, source: str, target: str, *, category: str | None, grade: str | None = None) -> None:
        """Give one link a label that no model will overwrite. With no category, models may again."""
        from interfield.workspace.jobs import link_labels

        link_labels.set_label(self._connection, source, target, category, grade)

    def link_report(self, source: str | None = None, *, top: int = 5) -> LinkReport:
        """Categories against topics, and the most influential links: of one paper or page, if it is named."""
        from interfield.workspace.jobs.link_labels import link_report

        return link_report(self._connection, source, top)
