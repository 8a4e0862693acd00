"""The parts of a call that say what it is about: its title and its scope.

Headings tell the scope from the background, and both from eligibility, review criteria and award terms.
"""

import re
import tomllib
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Self

from interfield.text.dates import dates_in
from interfield.text.prose import paragraphs
from interfield.text.sentences import sentences
from interfield.text.tokens import form
from interfield.text.words import content_words

_STOCK = tomllib.loads(Path(__file__).with_name("stock_words.toml").read_text(encoding="utf-8"))
_BOILERPLATE, _GENERAL = (frozenset(map(form, _STOCK[kind].split())) for kind in ("boilerplate", "general"))
STOCK_WORDS = " ".join(_STOCK.values()).split()

_BACKGROUND = 0.3
_TERMS = r"eligib|\bawards?\b|submi[st]|\bapplicants?\b|budget|deadline"
_SECTIONS = [
    (
        0.0,
        rf"{_TERMS}|\breview|criteria|\bapply|\bcosts?\b|contacts?\b|\bdates?\b|reporting|instructions"
        r"|conditions|other information|contents|\bassess your|related notices",
    ),
    (_BACKGROUND, r"background|introduction|context|outcomes?\b|impacts?\b"),
    (
        1.0,
        r"scope|purpose|objective|description|synopsis|summary|\baims?\b|themes|priorit|interest|looking for",
    ),
]
"""What a mention counts for, under a heading that has these words."""
_OF_HEADINGS = re.compile(rf"\b\w*(?:{'|'.join(words for _, words in _SECTIONS)})\w*|['’]\w+", re.IGNORECASE)
_RUN_IN = re.compile(r"(\b(?:[A-Z][a-z]+ )?(?:Scope|Outcome|Impact|Objective|Purpose|Background|Aim)s?:)")
"""A heading that shares its line with the text."""
_CHAPTER = re.compile(r"(?:Section )?[IVX]+\.\s")
_LONGEST_HEADING, _LONGEST_TITLE = 8, 45
"""In words."""
_FRONT = 30
"""The title is looked for in so many paragraphs."""
_TITLED = re.compile(r"(?:(?:[\w ]{0,25} )?[Tt]itle|[A-Z]{2,}[\w -]{0,30}\d[\w-]*): (.+[^:])")
_RULED_OUT = re.compile(
    r"\b(?:not|n't|cannot)(?: be)? (?:fund|support|consider|accept|eligible|in scope|within|responsive)"
    r"|\bout(?:side)?(?: of)?(?: the)? scope|\b(?:is|are) excluded|non-?responsive",
    re.IGNORECASE,
)
_ASIDE = re.compile(r"\[\d+\]|null|.*\b(?:is|are) not (?:required|needed)")
"""The start of a footnote or of an export's empty field, or a sentence that waives something."""


@dataclass(frozen=True)
class Scope:
    title: str
    sentences: dict[str, float]
    """Each with its weight: 1 in the scope, and less in the background."""
    ruled_out: list[str]
    """The sentences on what the call will not fund."""

    @classmethod
    def of(cls, text: str, title: str = "") -> Self:
        """The title is looked for in the text, unless it is given."""
        blocks = list(paragraphs(text))
        title = title or _title(blocks)
        kept, ruled_out = dict[str, float](), dict[str, None]()
        weight, is_in_terms, lead_in = 1.0, False, ""
        pieces = (piece.strip() for paragraph in blocks for piece in _RUN_IN.split(paragraph))
        for block in filter(None, pieces):
            if (section := _section(block)) is not None:
                # A chapter of terms has headings such as "Project Description", which open no scope.
                is_in_terms = not section if _CHAPTER.match(block) else is_in_terms
                weight, lead_in = section * (not is_in_terms), ""
                continue
            is_title = block in title or block.endswith(f": {title}")
            is_item = block[0].islower() or not block.endswith(".")
            for sentence in sentences(block) if weight and not (is_title or _is_a_fact(block)) else ():
                whole = f"{lead_in} … {sentence}" if is_item and lead_in else sentence
                if _RULED_OUT.search(whole):
                    ruled_out |= {} if sentence.endswith(":") else {whole: None}
                elif not (_ASIDE.match(sentence) or re.findall(_TERMS, sentence.lower())[1:]):
                    kept[whole if "expertise" in lead_in else sentence] = weight
            lead_in = sentences(block)[-1] if block.endswith(":") else lead_in * is_item
        return cls(title, kept, list(ruled_out))


@lru_cache(1 << 16)
def is_boilerplate(word: str) -> bool:
    """Whether a lower-case word is about funding, or only praises."""
    return form(re.sub("['’]s$", "", word)) in _BOILERPLATE


@lru_cache(1 << 16)
def is_stock(word: str) -> bool:
    """Whether calls use a lower-case word whatever their subject."""
    return is_boilerplate(word) or form(word) in _GENERAL


def _section(block: str) -> float | None:
    """Return the weight of the section that a paragraph opens, if it is a heading."""
    if len(block.split()) > _LONGEST_HEADING or block[-1] in ".,;" or block[0].islower():
        return None
    weights = (weight for weight, pattern in _SECTIONS if re.search(pattern, block, re.IGNORECASE))
    if _CHAPTER.match(block):
        return next(weights, _BACKGROUND)
    # "Merit Review Criteria" is a heading. The item "Systematic review" and the fact "Budget: 2m" are none.
    words = content_words(block)
    others = [word for word in content_words(_OF_HEADINGS.sub("", block)) if not is_stock(word)]
    is_a_heading = len(others) <= (len(words) > 2 or block.istitle()) and not re.search(r": |\d{4}", block)
    return next(weights, None) if is_a_heading else None


def _is_a_fact(block: str) -> bool:
    """Whether it is a short line of the call's particulars, such as "Total fund:" or "Opens 3 May 2027"."""
    words = block.split()
    return len(words) <= _LONGEST_HEADING and (any(dates_in(block)) or (block[-1] == ":" and len(words) < 4))


def _title(blocks: list[str]) -> str:
    """It follows a label or the call's number. Otherwise it is the first line that names a subject."""
    front = [
        f"{block.removesuffix(':')}: {following}" if re.search(r"\btitle:?$", block, re.I) else block
        for block, following in pairwise([*blocks[:_FRONT], ""])
    ]
    labelled = (found[1] for block in front if (found := _TITLED.fullmatch(block)))
    first = (block for block in front[:3] if not (block[-1] in ".:;" or _is_a_fact(block)))
    for title in (title for title in (*labelled, *first) if _section(title) is None):
        if len(title.split()) <= _LONGEST_TITLE and not all(map(is_boilerplate, content_words(title))):
            return _continued(title, blocks)
    return ""


def _continued(title: str, blocks: list[str]) -> str:
    """Large type breaks a title into lines. The call then repeats it whole."""
    whole = " ".join(blocks)
    for block, following in pairwise(blocks[:_FRONT]):
        if block.endswith(title) and whole.count(longer := f"{title} {following}") > 1:
            title = longer
    return title
