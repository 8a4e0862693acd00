"""Tokenising for exact search. Unlike stemming, it keeps "R-tree", "C++", "IT" and "relativity" apart."""

import re

from interfield.text.folding import fold
from interfield.text.words import is_stop_word

BREAK = "."
"""The token for punctuation that no phrase runs across."""

_IDEOGRAPHS = "\u3040-\u30ff\u3400-\u9fff"
_IDEOGRAPH = re.compile(f"[{_IDEOGRAPHS}]")
_TOKEN = re.compile(
    rf"""[{_IDEOGRAPHS}]                    # Chinese and Japanese put no spaces between words.
    | (?<![^\s(])\.(?=NET\b)\w+
    | [^\W_{_IDEOGRAPHS}][^\W_{_IDEOGRAPHS}]*+(?:[\u0300-\u036f]+[^\W_{_IDEOGRAPHS}]*)*+
      (?:(?<=\d)\.\d+)*                     # 4.0
      (?:(?:\+\+?|\#|(?<=\b\w)\*)(?![^\W\d]))?   # C++, CD4+, C#, A*
      (?:['’]s\b)?
    | [.,;:!?()\[\]\n。，；：！？、]""",
    re.VERBOSE,
)
_BRITISH = [
    (re.compile(pattern), american)
    for pattern, american in [
        (r"(?<=\w{3}[iy])s(?=(?:e|ed|er|ing|ation)$)", "z"),
        (r"(?<=\w{3})our(?=(?:al|hood)?$)", "or"),
        (r"(?<=\w{2}el)l(?=(?:ed|ing)$)", ""),
        (r"ae(?=\w{3})", "e"),
    ]
]
_PLURAL = re.compile(r"(?<=\w\w)ies$|(?:(?<=ss|ch|sh)|(?<=\wx))es$|(?<=\w\w[^isu])s$")
_NO_PLURALS = frozenset(["aids", "news", "means", "species", "series", "rabies", "caries", "bias", "lens"])
_ENDINGS = ("ation", "ion", "ing", "ed", "e", "")


def pieces(text: str) -> list[str]:
    """Cut a text into words and punctuation, as they are written. A text in capitals is lower-cased."""
    return _TOKEN.findall(text.lower() if text.isupper() and re.search(r"\w{4}", text) else text)


def token(piece: str) -> str:
    """Fold a piece. An acronym that would become a stop word keeps its capitals."""
    folded = fold(piece).removesuffix("'s").removesuffix("’s")
    if len(piece) > 1 and piece.isupper() and is_stop_word(folded) and len(piece) < 4:
        return piece
    return folded if piece[-1].isalnum() or len(piece) > 1 else BREAK


def tokens(text: str) -> list[str]:
    """
    >>> tokens("IT security, C++ and Industry 4.0")
    ['IT', 'security', '.', 'c++', 'and', 'industry', '4.0']
    """
    return list(map(token, pieces(text)))


def searched(phrase: str) -> list[str]:
    """Return the tokens of a phrase that a paper has to hold: all but punctuation and stop words.

    >>> searched("a study of vitamin A in T cells")
    ['vitamin', 'a', 't', 'cells']
    """
    written = [piece for piece in pieces(phrase) if token(piece) != BREAK]
    return [
        token(piece)
        for at, piece in enumerate(written)
        if not is_stop_word(token(piece))
        or (at and piece == "A")
        or (at == len(written) - 1 and piece == "a")
    ]


def is_symbol(word: str) -> bool:
    """Whether a token means something only beside its neighbour, as the "t" of "T cell" does."""
    return len(word) == 1 or word.isupper() or word[0].isdigit() or not word.isalnum()


def is_ideograph(word: str) -> bool:
    return bool(_IDEOGRAPH.match(word))


def joined(words: list[str]) -> str:
    return "".join(words) if all(map(is_ideograph, words)) else " ".join(words)


def form(word: str) -> str:
    """Return the singular, in American spelling. It serves to compare, and need not be a word.

    >>> form("tumours") == form("tumor"), form("accessibility") == form("access")
    (True, False)
    """
    if word not in _NO_PLURALS and not word.endswith("ics"):
        word = _PLURAL.sub(lambda ending: "y" * (ending[0] == "ies"), word)
    for pattern, american in _BRITISH:
        word = pattern.sub(american, word)
    return re.sub(r"(?<=\w\w)ie$", "y", word).replace("che", "ch") if word.endswith(("ie", "che")) else word


def inflections(word: str) -> list[str]:
    """Return the forms that a word may take as a verb and as its noun: segment, segmenting, segmentation."""
    root = next((form(word).removesuffix(e) for e in _ENDINGS if form(word).endswith(e)), word)
    return [form(word)] if len(root) < 4 else list(dict.fromkeys([form(word), *(root + e for e in _ENDINGS)]))
