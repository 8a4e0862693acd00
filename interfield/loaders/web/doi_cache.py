"""A folder with one file for each DOI that was asked about. A file is whole or absent, so a fetch resumes."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from interfield.errors import Cure, InterfieldError, NotFoundError, Notice
from interfield.io.files import File
from interfield.loaders.documents import read_document
from interfield.loaders.web import contexts
from interfield.loaders.web.client import BusyError, Client, log
from interfield.schema.records import Reference
from interfield.text.folding import short_digest

_ENDINGS = {
    "full_text": "xml",
    "sentences": "json",
    "withheld": "withheld",
    "empty": "empty",
    "unknown": "unknown",
    "waiting": "failed",
}
"""A file's ending says what came of asking. Only the first two kinds hold anything."""

FRUITFUL = ("full_text", "sentences")


class DoiCache:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def outcome(self, doi: str) -> str:
        """Return what came of fetching a DOI, as the name of a field of ``Coverage``."""
        if not doi:
            return "no_doi"
        return next((outcome for outcome in _ENDINGS if self._path(doi, outcome).exists()), "waiting")

    def failed_at(self, doi: str) -> float:
        """Return the time at which fetching a DOI last stopped a run, or 0."""
        path = self._path(doi, "waiting")
        return path.stat().st_mtime if path.exists() else 0

    def cited(self, doi: str) -> tuple[Reference, ...]:
        """The works that the paper cites in some sentence."""
        outcome = self.outcome(doi)
        return _cited(self._path(doi, outcome), doi) if outcome in FRUITFUL else ()

    def fetch(self, dois: Sequence[str], europe: Client, scholar: Client) -> Iterator[str]:
        """Fetch each DOI's full text, else its citing sentences, and yield the DOI when it is done.

        Callers with no key share one pool at Semantic Scholar. Once it stays full, only Europe PMC is asked.
        """
        busy: BusyError | None = None
        for at in range(0, len(dois), contexts.DOIS_A_SEARCH):
            batch = dois[at : at + contexts.DOIS_A_SEARCH]
            pmcids = contexts.open_texts(europe, batch)
            for doi in batch:
                if not (doi in pmcids and self._fetch_text(europe, doi, pmcids[doi])) and not busy:
                    try:
                        self._fetch_sentences(scholar, doi)
                    except BusyError as error:
                        busy = error
                yield doi
        if busy:
            log.warning(Notice(f"{busy} The papers that only it can tell of are still waiting.", Cure.RESUME))

    def _fetch_text(self, europe: Client, doi: str, pmcid: str) -> bool:
        try:
            text = contexts.full_text(europe, pmcid)
        except InterfieldError as error:
            log.info("No full text of %s: %s", doi, error)
            return False
        return self._keep(doi, "full_text", text)

    def _fetch_sentences(self, scholar: Client, doi: str) -> None:
        try:
            page = {"offset": 0, "data": contexts.references(scholar, doi)}
        except NotFoundError as error:
            self._keep(doi, "withheld" if isinstance(error, contexts.WithheldError) else "unknown")
        except InterfieldError:
            self._keep(doi, "waiting")
            raise
        else:
            if not self._keep(doi, "sentences", json.dumps(page).encode()):
                self._keep(doi, "empty")

    def _keep(self, doi: str, outcome: str, content: bytes = b"") -> bool:
        """A document is kept only if it yields a sentence."""
        draft = self.folder / f"{short_digest(doi)}.draft"
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(content)
            if outcome in FRUITFUL and not _yields(draft, doi):
                draft.unlink()
                return False
            for earlier in _ENDINGS:
                self._path(doi, earlier).unlink(missing_ok=True)
            draft.replace(self._path(doi, outcome))
        except OSError as error:
            raise InterfieldError(f"{self.folder} cannot be written: {error.strerror}.") from error
        return True

    def _path(self, doi: str, outcome: str) -> Path:
        return self.folder / f"{short_digest(doi)}.{_ENDINGS[outcome]}"


def _cited(path: Path, doi: str) -> tuple[Reference, ...]:
    papers = read_document(File(path), paper=doi).source.records
    return tuple(work for paper in papers for work in paper.works_cited if work.mentions)


def _yields(path: Path, doi: str) -> bool:
    with suppress(InterfieldError):
        return bool(_cited(path, doi))
    return False
