"""Queries that come from outside as JSON: a line of ``batch``, or the body of a POST."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from functools import cache
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, ValidationError, create_model, model_validator

from interfield.answers.recommend.recommender import Result
from interfield.errors import Cure, InterfieldError, preceded, worded
from interfield.io.files import File
from interfield.io.validation import explain, without_nulls
from interfield.loaders.query_files import read_problem, read_roster
from interfield.schema.answers import NoKnownWordError
from interfield.schema.options import declared
from interfield.schema.queries import Pair, People, Query


class StrictModel(BaseModel):
    """A JSON request in which an unknown key is an error, and null means the default."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _null_is_the_default(cls, given: Any) -> Any:
        return without_nulls(given) if isinstance(given, dict) else given


def request_model(name: str, options: type, **more: Any) -> type[BaseModel]:
    """Make the model that checks a dataclass of options when they come as JSON, which has only lists."""
    as_json: dict[Any, Any] = {People: list[str] | Literal["roster"] | None, Sequence[str]: list[str]}
    for key, kind, default, option in declared(options):
        default = list(default) if isinstance(default, tuple) else default
        more[key] = as_json.get(kind, kind), Field(default, description=option.help if option else None)
    return create_model(name, __base__=StrictModel, **more)


Request = request_model("Request", Query, id=(str | int | None, None))
"""A ``Query`` as JSON. No field names a file, so it is safe to accept over HTTP."""
PairRequest = request_model("PairRequest", Pair)


class RequestLine(NamedTuple):
    """One line of a batch file, with its query or with what is wrong with it."""

    number: int
    id: Any
    query: Query | Pair | InterfieldError


def query_of(request: BaseModel) -> Query:
    return Query(**request.model_dump(exclude={"id"}, exclude_unset=True))


def read_requests(file: File, defaults: dict[str, Any]) -> list[RequestLine]:
    """Parse a file with a request on each line. A request without an id gets its line number as one."""
    parser = _Parser(defaults)
    requests = [parser.parse(number, line) for number, line in enumerate(file.lines(), 1) if line.strip()]
    if not requests:
        raise file.error("the file holds no requests.")
    return requests


def answer_requests(
    requests: list[RequestLine], recommend_all: Callable[[Iterable[Any]], Iterator[Result]]
) -> Iterator[tuple[Any, Result]]:
    """Yield each request's id and result. A text with no known word gives an empty answer, and no error."""
    answers = recommend_all(line.query for line in requests if not isinstance(line.query, InterfieldError))
    for number, id, query in requests:
        match query if isinstance(query, InterfieldError) else next(answers):
            case NoKnownWordError(answer=answer):
                yield id, answer
            case InterfieldError() as error:
                yield id, InterfieldError(preceded(f"Line {number}:", error))
            case result:
                yield id, result


def reply(id: Any, result: Result, cures: Mapping[Cure, str] = {}) -> dict[str, Any]:
    return {
        "id": id,
        **({"error": worded(result, cures)} if isinstance(result, InterfieldError) else asdict(result)),
    }


class _Parser:
    """Parses the lines of a batch. A file that several of them name is read only once."""

    def __init__(self, defaults: dict[str, Any]) -> None:
        self._defaults = defaults
        self._read_problem, self._read_roster = cache(read_problem), cache(read_roster)

    def parse(self, number: int, line: str) -> RequestLine:
        id: Any = str(number)
        try:
            given = json.loads(line)
        except (ValueError, RecursionError):
            return RequestLine(number, id, InterfieldError("not valid JSON."))
        if not isinstance(given, dict):
            return RequestLine(number, id, InterfieldError("not a JSON object."))
        stated = without_nulls(given)
        id = stated.pop("id", id)
        try:
            return RequestLine(number, id, self._query(stated))
        except ValidationError as error:
            return RequestLine(number, id, InterfieldError(f"{explain(error)}."))
        except InterfieldError as error:
            return RequestLine(number, id, error)

    def _query(self, stated: dict[str, Any]) -> Query | Pair:
        files: dict[str, Any] = {}
        if "text_file" in stated:
            if "text" in stated:
                raise InterfieldError('Give "text" or "text_file", not both.')
            files["text"] = self._read_problem(_path(stated, "text_file"))
        if "partner" in stated:
            given = without_nulls(self._defaults) | stated | files
            asked = {key: given[key] for key in given if key in PairRequest.model_fields}
            return Pair(**PairRequest.model_validate(asked).model_dump())
        if isinstance(stated.get("among"), str) and stated["among"] != "roster":
            files["among"] = self._read_roster(_path(stated, "among"))
        keys = Request.model_validate(stated).model_dump(exclude_unset=True)
        return Query(**self._defaults | keys | files)


def _path(stated: dict[str, Any], key: str) -> str:
    path = stated.pop(key)
    if not (isinstance(path, str) and path and path.isprintable()):
        raise InterfieldError(f'"{key}" should be the path of a file.')
    return path
