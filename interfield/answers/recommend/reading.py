"""Searching for a query's text and keywords, and what the asker should be told about their words."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Literal, NoReturn

from interfield.answers.filters import Remarks
from interfield.answers.recommend.parts import parts_of
from interfield.corpus.arrays import Mask
from interfield.corpus.directory import Directory
from interfield.errors import Cure, Notice
from interfield.models.encoder.language import in_other_script, other_language
from interfield.schema.answers import Answer, NoKnownWordError
from interfield.schema.queries import Query
from interfield.search.engine import Search
from interfield.search.hits import Hits
from interfield.search.phrases import phrases
from interfield.text.listing import listing
from interfield.text.tokens import searched

Field = Literal["text", "keywords"]

_BY_MEANING = 20
"""How many of a query's keywords are searched for by meaning."""
_FOREIGN = 1 / 3
"""The share of unknown words from which a text's language is checked."""


@dataclass(frozen=True)
class WordSearch:
    directory: Directory
    search: Search
    query: Query
    eligible: Mask
    remarks: Remarks

    def run(self) -> tuple[list[Hits], list[Hits]]:
        """Return the hits of the text's parts and of each keyword, or raise ``NoKnownWordError``."""
        query, notices = self.query, self.remarks.notices
        parts = self._find("text", self._parts) if query.text else []
        keywords = self._find("keywords", self._phrases) if query.keywords else []
        if missed := [repr(hits.need) for hits in keywords if not hits.relevance.any()]:
            notices.append(f"No paper shows {listing(missed)}. Use fewer words, or commas between them.")
        if unknown := self.remarks.unknown_words:
            if not self._engine.meaning.encoder:
                notices.append(f"No paper holds these words, so they are left out: {listing(unknown)}.")
            elif not all(hits.is_strong for hits in parts + keywords):
                notices.append(f"No paper holds these words: {listing(unknown)}.")
        return parts, keywords

    def _parts(self, search: Search, text: str) -> list[Hits]:
        """A target has already said where to look, so the text is then read whole."""
        whole = search.find(text, self._offered, is_text=True)
        return [whole] if self.query.target else parts_of(whole, search, self._offered)

    def _phrases(self, search: Search, keywords: str) -> list[Hits]:
        """Past the first twenty they go by words, and count as one, so that a pasted list costs little."""
        listed = list(dict.fromkeys(phrases(keywords)))
        found = [search.find(phrase, self._offered) for phrase in listed[:_BY_MEANING]]
        rest = (search.by_words.find(phrase, self._offered) for phrase in listed[_BY_MEANING:])
        return [*found, reduce(Hits.joined, rest)] if listed[_BY_MEANING:] else found

    def _find(self, field: Field, find: Callable[[Search, str], list[Hits]]) -> list[Hits]:
        text, search = getattr(self.query, field), self._engine
        stems, unknown = search.tfidf.read(text)
        unknown = [word for word in unknown if not all(map(search.corpus.concordance.knows, searched(word)))]
        odd = len(unknown) >= _FOREIGN * (len(stems) + len(unknown)) > 0 or in_other_script(text)
        english = odd and not (search.meaning.encoder and search.meaning.encoder.multilingual)
        language = other_language(text) if english else ""
        found = find(search.by_words if language else search, text)
        if not any(hits.is_strong for hits in found) and (language or not len(stems)):
            self._refuse(field, unknown, known=len(stems) > 0, language=language, english=english)
        self.remarks.unknown_words = list(dict.fromkeys(self.remarks.unknown_words + unknown))
        return found

    def _refuse(
        self, field: Field, unknown: list[str], *, known: bool, language: str, english: bool
    ) -> NoReturn:
        cause = f"There is no word in the {field} that says what it is about."
        if unknown:
            cause = (
                f"No paper holds {'these words' if known else 'any word'} of the {field}: {listing(unknown)}."
            )
        elif any(map(str.isalpha, "".join(searched(text := getattr(self.query, field))))):
            cause = f"No paper holds {text.strip()!r}."
        notice = Notice(f"{cause} Use the terms that the loaded papers use, or load papers on this subject.")
        if language:
            notice = Notice(
                f"This is {language}, and the model reads only English. {cause}", Cure.TRAIN_MULTILINGUAL
            )
        elif english and unknown:
            notice = Notice(f"{notice} The model reads only English.", Cure.TRAIN_MULTILINGUAL)
        directory, query = self.directory, self.query
        asker = directory.profile(directory.author(query.author)) if query.author else None
        raise NoKnownWordError(
            Answer(asker, query.method, [], [], [], unknown, self.remarks.unmatched, [notice])
        )

    @cached_property
    def _engine(self) -> Search:
        """The published methods go by words, as they were published."""
        search = self.search if self.query.method == "best" else self.search.by_words
        self.remarks.notices.extend(search.meaning.notices)
        return search

    @cached_property
    def _offered(self) -> Mask:
        """The papers of the people who may be named."""
        return self.search.corpus.teams @ self.eligible > 0
