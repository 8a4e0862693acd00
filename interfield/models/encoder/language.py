"""Detecting text that is not in English, which an English-only encoder would misread."""

import re
from functools import cache
from typing import Any

from interfield.corpus.corpus import Corpus
from interfield.text.tokens import BREAK, tokens
from interfield.text.words import is_stop_word

_LANGUAGES = {
    "en": "",
    "cs": "Czech",
    "da": "Danish",
    "de": "German",
    "es": "Spanish",
    "fi": "Finnish",
    "fr": "French",
    "hu": "Hungarian",
    "id": "Indonesian",
    "it": "Italian",
    "nl": "Dutch",
    "no": "Norwegian",
    "pl": "Polish",
    "pt": "Portuguese",
    "ro": "Romanian",
    "sv": "Swedish",
    "tr": "Turkish",
    "vi": "Vietnamese",
}
"""The languages in Latin script that are detected. Latin is left out, as much jargon would pass for it."""
_OTHER_SCRIPT = re.compile(r"[^\W\d_\u0000-\u024f\u1e00-\u1eff]")
_LEAST_PROBABILITY = 0.9
"""The probability above which a detected language is believed."""
_FEWEST_WORDS = 3
_TITLES_READ = 200
_ENGLISH_STOP_WORDS = 0.12
"""Titles are taken to be English if more than this share of their words are English stop words."""


def in_other_script(text: str) -> bool:
    """Whether over a third of the letters are not Latin."""
    return 3 * len(_OTHER_SCRIPT.findall(text)) > sum(map(str.isalpha, text))


def other_language(text: str) -> str:
    """Name a text's language if it is surely not English, and else return nothing.

    >>> other_language("Wir untersuchen die Vogelgrippe bei Wildvögeln"), other_language("Zea mays")
    ('German', '')
    """
    if in_other_script(text):
        return "another language"
    language, chance = _identifier().classify(text.lower())
    return _LANGUAGES[language] * bool(chance > _LEAST_PROBABILITY and len(text.split()) >= _FEWEST_WORDS)


def main_language(corpus: Corpus) -> str:
    """Name the language of most titles, unless it is English."""
    titles = ". ".join(corpus.titles[:: len(corpus.titles) // _TITLES_READ + 1])
    words = [word for word in tokens(titles) if word != BREAK]
    return "" if sum(map(is_stop_word, words)) > _ENGLISH_STOP_WORDS * len(words) else other_language(titles)


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    identifier.set_languages(list(_LANGUAGES))
    return identifier
