"""The authors under a title. A list is given whole or not at all, since a guess would invent people."""

import re
from collections.abc import Sequence
from itertools import takewhile

from interfield.loaders.documents.pdf_glyphs import RAISED, Run
from interfield.loaders.documents.pdf_layout import rows_of
from interfield.loaders.documents.reference_entries import PARTICLE, WORD
from interfield.loaders.parsing.addresses import names_a_kind
from interfield.schema.records import Person
from interfield.text.folding import is_group, title_key
from interfield.text.names import any_order, without_extras

_BODY = re.compile(r"(?i:\W*\d?\W*(?:a ?b ?s ?t ?r ?a ?c ?t|summary|introduction)\b)|.*(?:\b[a-z]+,? ){7}")
_BETWEEN_NAMES = re.compile(r"\s\s|\b(?:and|AND)\b|[^\w\s.'’‐-]|\d")
_ON_BEHALF = re.compile(r"\b(?:on behalf of|for the|and the)\b.*", re.IGNORECASE | re.DOTALL)
_DEGREE = (
    r"(?:(?:Ph|Pharm|Dr|Sc|Psy)\.? ?[A-Z]{1,2}|[BMD]\.?(?:Sc|Phil|Med|Eng|Ch|Res)[A-Z]?|M\.?D|M\.?P\.?H)\b\.?"
)
_HONOURS = re.compile(
    rf"^[Bb]y |,? ?(?:(?:Life|Graduate|Senior|Student)\s+)*(?:Member|Fellow),\s+IEEE"
    rf"|(?<=\w\w) {_DEGREE}(?! \w[a-z]{{2}})"
    rf"|, (?:{_DEGREE}|[A-Z]{{2,6}}|(?:[A-Z]\.){{2,4}})(?= ?[,;{RAISED}]|$)|,(?= [JS]r\b)"
)
_NAME = re.compile(rf"(?:(?:{WORD}\.?-?)++ (?:(?:{PARTICLE}|[a-z]{{1,2}}) ){{0,2}}){{1,5}}{WORD}\.?")
_PHRASE = re.compile(r"(?i:\b(?:by|of|for|the|with|from)\b)| (?:in|on|to|at|is|as|or) ")
_UNFINISHED = re.compile(rf"(?:[,;&·•|]|\band)[\s{RAISED}]*$")
_LABEL = re.compile(r"(?:\bby|\beditors?|\breviewers?|:)$", re.IGNORECASE)
_CUT_SHORT = re.compile(r"\bet al\b|…|\.\.\.")


class Vocabulary:
    """The words that a document has in lower case. They tell ``Key Points`` from a name."""

    def __init__(self, text: str) -> None:
        self._words = set(re.findall(r"(?<![\w@./-])[a-z]+(?![\w@]|\.\w)", text))

    def is_a_name(self, words: str, is_marked: bool = False) -> bool:
        """One with a footnote's mark may be made of ordinary words, as ``Young Park`` is."""
        if not _NAME.fullmatch(words) or _PHRASE.search(words) or _is_address(words):
            return False
        return is_marked or not self._words.issuperset(re.findall(r"\w{2,}", words.lower()))


def borne_out(stated: Sequence[Person], column: list[Run]) -> list[Person]:
    """The authors that a file states, if the page prints them all and does not go on with others.

    Many files state only the first author, or whoever made the file. Some put the family name first.
    """
    lines = [_HONOURS.sub("", _line(row)) for row in rows_of(column)[: 4 * len(stated)]]
    page, people = title_key(" ".join(lines)), []
    for person in (person for person in stated if not is_group(person.name)):
        words = person.name.split()
        orders = (" ".join(words[at:] + words[:at]) for at in range(len(words)))
        if not (name := next((one for one in orders if title_key(one) in page and _NAME.fullmatch(one)), "")):
            return []
        people.append(person if name == person.name else Person(name))
    keys = [title_key(person.name) for person in people]
    if not people or names_a_kind(people[0].name) or keys[0] not in title_key(lines[0]):
        return []
    end = next(at for at in range(len(lines) + 1) if keys[-1] in title_key(" ".join(lines[:at])))
    byline = _ON_BEHALF.sub("", " ".join(lines[:end]))
    others = [one for one in _pieces(byline) if _NAME.fullmatch(one) and title_key(one) not in "".join(keys)]
    return [] if others or _UNFINISHED.search(byline) or _CUT_SHORT.search(byline) else people


def printed(column: list[Run], vocabulary: Vocabulary) -> list[Person]:
    """The names with which a column begins, if superscripts or an address show them to be a byline."""
    rows = list(takewhile(lambda row: not _BODY.match(row[0].text), rows_of(column)))
    people: list[Person] = []
    model = _main(rows[0]) if rows else None
    while model and rows:
        block = list(takewhile(lambda row: _is_in_byline(row, model), rows))
        rows = rows[len(block) :]
        text = _joined(block)
        names = _names(text, vocabulary)
        has_address = any(_is_address(_line(row)) for row in rows[:3])
        if names and (has_address or (not people and _is_marked(text))):
            if people and any(_is_alike(row, model) and _is_address(_line(row)) for row in rows_of(column)):
                return []  # Names and addresses are in one type, so this may be a town.
            people += (any_order(_unshouted(name)) for name in names)
        elif not people or (has_address and any(map(vocabulary.is_a_name, _pieces(text)))):
            return []
        # In a grid, more names follow the first row's addresses.
        while rows and not _is_in_byline(rows[0], model):
            del rows[0]
    return people


def is_front_matter(block: list[Run], vocabulary: Vocabulary) -> bool:
    """Whether lines are mostly names, or have an e-mail, and so are no title."""
    pieces = _pieces(_HONOURS.sub("", _joined(rows_of(block))))
    return sum(vocabulary.is_a_name(one) for one in pieces) > len(pieces) / 2 or "@" in _line(block)


def may_be_subtitle(row: list[Run], vocabulary: Vocabulary) -> bool:
    """It names nobody, and does not announce people who may be no authors, as ``Edited by`` does."""
    line = _line(row)
    return not (_LABEL.search(line) or any(map(vocabulary.is_a_name, _pieces(line))))


def _names(text: str, vocabulary: Vocabulary) -> list[str]:
    text, has_group = _ON_BEHALF.subn("", _HONOURS.sub("", text))
    if _CUT_SHORT.search(text) or (_UNFINISHED.search(text) and not has_group):
        return []
    names = _pieces(text)
    return names if all(vocabulary.is_a_name(name, _is_marked(text, name)) for name in names) else []


def _unshouted(name: str) -> str:
    """Capitals among ordinary words are initials, as in ``Ann JM Lee``, unless they are too many."""
    shortest = 2 if name.isupper() else 4
    return " ".join(one.title() if one.isupper() and len(one) >= shortest else one for one in name.split())


def _pieces(text: str) -> list[str]:
    """A lone letter is an icon or a mark."""
    pieces = (without_extras(piece.strip())[0].lstrip(". ") for piece in _BETWEEN_NAMES.split(text))
    return [piece for piece in pieces if len(piece) > 1]


def _is_marked(text: str, name: str = "") -> bool:
    return bool(re.search(rf"{re.escape(name) or '[a-zA-Z]'},? ?[{RAISED}*∗†‡]", text))


def _joined(block: list[list[Run]]) -> str:
    """A line's end parts two names, unless it leaves a piece that is no whole name on either side."""
    text = ""
    for line in map(_line, block):
        last, first = _BETWEEN_NAMES.split(text)[-1].strip(), _BETWEEN_NAMES.split(line)[0].strip()
        is_whole = _NAME.fullmatch(last) and _NAME.fullmatch(first) and not re.search("[,;·]", text)
        text += ("" if text.endswith("-") else "  " if is_whole else " ") + line
    return text.strip()


def _line(row: list[Run]) -> str:
    size = _main(row).size
    return "  ".join(run.marked if run.size > 0.85 * size else RAISED for run in row)


def _main(row: list[Run]) -> Run:
    return max(row, key=lambda run: sum(map(str.isalpha, run.text)))


def _is_alike(row: list[Run], model: Run) -> bool:
    return abs(_main(row).size - model.size) < 0.3 and _main(row).font == model.font


def _is_in_byline(row: list[Run], model: Run) -> bool:
    return _is_alike(row, model) and not _is_address(_ON_BEHALF.sub("", _line(row)))


def _is_address(line: str) -> bool:
    return "@" in line or names_a_kind(line) or is_group(line)
