"""What Interfield tells a user who has something to mend: a cause in words, and a cure that is typed.

A cure is taken differently in a terminal, on a page and in a program. So no message below the front ends
names a command or a flag. It names a ``Cure``, and a front end passes its own wording to ``worded``.
"""

from collections.abc import Mapping
from enum import Enum, unique
from typing import Self


@unique
class Cure(Enum):
    """A step that mends something. Its value says it in words that suit any front end."""

    LOAD = "Load a bibliography."
    BRING_EXPORT = "Bring an export from a database or a reference manager, a sheet of papers, or their PDFs."
    TRAIN = "Train the model."
    TRAIN_ONLINE = "Train again when there is a connection, or with a folder as the encoder."
    TRAIN_MULTILINGUAL = (
        "Ask in English, or train with a multilingual encoder, "
        "such as sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2."
    )
    REPAIR = "If it was, make it again, or undo it by loading any file that is already loaded."
    REPLACE_DEMO = "Papers of your own replace it."
    RESUME = "Do the same again to resume."
    UNDO_REPLACING = "Undoing that correction brings the earlier file's papers back."
    REMOVE_EARLIER = "If it is a corrected version, remove the earlier file."
    LOAD_LENIENTLY = "Mend the record, or load leniently to skip it."
    REHEARSE_LOAD = "A dry run of loading says why."
    NAME_ENCODING = (
        "Name its encoding, such as cp1250, cp1251, cp1254, shift_jis or gbk, or save it as UTF-8."
    )
    MAP_COLUMNS = "Say which heading holds which field."
    FETCH_OPENALEX = "Interfield's own fetch from OpenAlex gets every field that is used."
    LOOK_UP_DOIS = "You can have the DOIs looked up in OpenAlex, which is free. They then leave this machine."
    FETCH_BY_NAME = "Give a close colleague's ORCID, or fetch papers from OpenAlex by name or by subject."
    SELECT_WORKS = "Give an institution, an author, a topic, a source or words to search for."

    NAME_DOMAINS = "Name each file's domain as you load it, or have the domains discovered."
    ASSIGN_DOMAINS = "Name their domain as you load them, assign domains by venue, or have them discovered."
    REGROUP = "Regrouping all the papers finds the fields that their people work in."
    LIST_DOMAINS = "The list of domains shows them."
    MERGE_DOMAINS = "To join the two, merge them."
    FIND_AUTHORS = "Looking a person up by name shows their id and their papers."
    REVIEW_AUTHORS = "A review of the authors lists the doubtful cases."
    LIST_INSTITUTIONS = "The list of institutions has their ids and spellings."
    LIST_CORRECTIONS = "The list of corrections has their ids."
    LIST_ROSTER = "The list of the roster shows its rows."
    LOAD_ROSTER = "Load a roster: a sheet of your people, with their departments and ORCIDs."

    ASK_BY_KEYWORDS = "Ask with keywords, or load each field as a domain of its own and train again."
    ASK_AMONG_ROSTER = "Choose among the roster alone, or ask for fewer."
    ASK_WITHOUT_YEAR = "Ask without that filter."
    WALK_IN_PYTHON = "Use the python engine."
    GIVE_PARAMETER = "Give it a value."
    CHOOSE_YEARS = "You can give another split and end."

    EXTRACT_LINKS = "Extract the links of full texts, or load an export that has references."
    FETCH_CONTEXTS = "Fetch the citing sentences."
    LABEL_LINKS = "Extract the links of full texts, or label the links that are loaded."
    LIST_LINKS = "The report on links has the ids."
    NAME_PAPER = "Give that paper's DOI or id."
    TRAIN_LINKS = "Train one on labelled links."

    START_DATABASE = "Start it, or correct NEO4J_URI."
    STOP_DATABASE = "The server keeps running until it is stopped."
    CHOOSE_HOME = "Mend that, or choose another folder for the workspace."
    CHOOSE_BACKUP = "Give a backup that Interfield wrote."


class Notice(str):
    """A cause and its cure, as one message in plain words.

    >>> notice = Notice("There is no model yet.", Cure.TRAIN)
    >>> print(notice)
    There is no model yet. Train the model.
    >>> worded(notice, {Cure.TRAIN: "Press Train."})
    'There is no model yet. Press Train.'
    """

    cause: str
    cure: Cure | None

    def __new__(cls, cause: str, cure: Cure | None = None) -> Self:
        notice = super().__new__(cls, f"{cause} {cure.value}" if cure else cause)
        notice.cause, notice.cure = cause, cure
        return notice

    def __reduce__(self) -> tuple[type[Self], tuple[str, Cure | None]]:
        return type(self), (self.cause, self.cure)

    def __deepcopy__(self, _: object) -> str:
        """So that ``dataclasses.asdict`` gives plain strings."""
        return str(self)


class InterfieldError(Exception):
    """Something that the user can mend.

    ``cause`` says what is wrong. ``cure`` is the step that mends it, or None if the cause says all.
    """

    cause: str
    cure: Cure | None

    def __init__(self, cause: str = "", cure: Cure | None = None) -> None:
        if isinstance(cause, Notice):
            cure = cure or cause.cure
            cause = cause.cause
        super().__init__(Notice(cause, cure))
        self.cause, self.cure = cause, cure


class NotFoundError(InterfieldError):
    """No author, paper or domain goes by the name that was given."""


class NotReadyError(InterfieldError):
    """The question is sound, but something has to be loaded or trained first."""


class UnavailableError(InterfieldError):
    """The database cannot be started, reached or logged in to."""


class AmbiguousError(InterfieldError):
    """Several people go by the name that was given. The message lists them with their ids."""


def preceded(words: str, message: str | InterfieldError) -> Notice:
    """Put some words before a message, which keeps its cure."""
    if isinstance(message, InterfieldError | Notice):
        return Notice(f"{words} {message.cause}", message.cure)
    return Notice(f"{words} {message}")


def worded(message: object, cures: Mapping[Cure, str]) -> str:
    """An error or a notice, with its cure in the words of ``cures`` if they have any for it."""
    if isinstance(message, InterfieldError | Notice) and message.cure and message.cure in cures:
        return f"{message.cause} {cures[message.cure]}"
    return str(message)
