"""Names with nothing between them, such as ``Ann LeeBo Li`` in Springer Link's search results."""

import re
from itertools import pairwise

_DEGREE = re.compile(r",? (?:Ph\.?D|M\.?Sc|DPhil)\.?|, M\.?D\.?")
_HAS_SEPARATORS = re.compile(r";|,(?! ?(?:Jr|Sr|II))")
_TITLES = re.compile(r"(?:(?:Prof|Dr)\. ?)+")
_PREFIX = re.compile(r"(?:Ma?c|Fitz|O)")
"""The start of a family name, which is no name by itself."""
_PARTICLE = re.compile(r"(?:D[aeiu]|Del|L[aeo]|Van|El|Al|de|al|el)")
"""The start of a name, as in DuBois, or a whole family name, as in Wei Du."""
_MOST_WORDS = 7


def separate_names(cell: str) -> list[str]:
    """Cut a cell where one name ends and another begins. One that has separators gives nothing.

    >>> separate_names("Ann DuBoisWei DuKumar S.Bo McKay SmithUma RAOProf. Al Wu")
    ['Ann DuBois', 'Wei Du', 'Kumar S.', 'Bo McKay Smith', 'Uma RAO', 'Al Wu']
    """
    if _HAS_SEPARATORS.search(cell := _DEGREE.sub("", cell)):
        return []
    names: list[str] = []
    for stretch in _TITLES.split(cell):
        name, *pieces = _pieces(stretch.strip())
        for piece in pieces:
            if _is_whole(name) and " " in piece and not _PREFIX.fullmatch(_last_word(name)):
                names.append(name)
                name = ""
            name += piece
        names.append(name)
    return list(filter(None, names))


def is_doubtful(name: str) -> bool:
    """Whether a name may be several, as when it is very long or one of them is a single word.

    >>> is_doubtful("SuryaBo Li"), is_doubtful("DeShawn McKay")
    (True, False)
    """
    ends = map(_last_word, _pieces(name)[:-1])
    is_explained = all(
        end.endswith(".") or _PREFIX.fullmatch(end) or _PARTICLE.fullmatch(end) for end in ends
    )
    return not is_explained or len(name.split()) > _MOST_WORDS


def _pieces(text: str) -> list[str]:
    """Cut before each capital that follows a small letter, and each word that follows a capital or a dot."""
    starts = [
        at
        for at, (before, letter) in enumerate(pairwise(text), 1)
        if letter.isupper()
        and (before.islower() or ((before.isupper() or before == ".") and text[at + 1 : at + 2].islower()))
    ]
    return [text[start:end] for start, end in pairwise([0, *starts, len(text)])]


def _is_whole(name: str) -> bool:
    """Whether it has two words, and is more than initials."""
    return " " in name and bool(re.search(r"\w\w", name))


def _last_word(text: str) -> str:
    return re.split("[ -]", text[-100:])[-1]
