"""How an option is declared, once, for Python, the command line, HTTP and the forms.

A set of options is a dataclass, and each of its fields is annotated with an ``Option``. The front ends build
their flags, request models and form fields from ``declared``. Type checkers cannot read keywords off a
dataclass, so beside each one stands a ``TypedDict`` of its names, which a test keeps in step with it.
"""

import inspect
from collections.abc import Callable
from dataclasses import MISSING, dataclass, fields
from typing import Annotated, Any, NamedTuple, TypeVar, get_args, get_origin

Function = TypeVar("Function", bound=Callable[..., Any])


@dataclass(frozen=True)
class Option:
    """What the front ends say of an option."""

    help: str
    metavar: str | None = None
    flag: str | None = None
    """The command line's name for it, if that is not the field's own."""
    label: str = ""
    """Its label on a form."""
    hint: str = ""
    """Shown beside the label. It may name a field of the ``Overview`` in braces."""
    needs: str = "papers"
    """The field of the ``Overview`` without which a form does not offer it."""


class Declared(NamedTuple):
    name: str
    type: Any
    default: Any
    """``...`` if it has to be given."""
    option: Option | None
    """None for a field that only Python offers, such as an executor."""


def declared(options: type[Any]) -> list[Declared]:
    """List the fields of a dataclass of options, its own before those that it inherits."""
    found, own = [], inspect.get_annotations(options)
    for field in sorted(fields(options), key=lambda field: field.name not in own):
        kind, option = get_args(field.type) if get_origin(field.type) is Annotated else (field.type, None)
        found.append(Declared(field.name, kind, ... if field.default is MISSING else field.default, option))
    return found


def with_keywords(function: Callable[..., Any], keywords: list[inspect.Parameter]) -> inspect.Signature:
    """Return a function's signature with more keywords, before its own. Its own win where names repeat."""
    signature = inspect.signature(function)
    added = [keyword for keyword in keywords if keyword.name not in signature.parameters]
    return signature.replace(
        parameters=sorted([*added, *signature.parameters.values()], key=lambda p: p.kind)
    )


def takes(options: type[Any]) -> Callable[[Function], Function]:
    """Show the fields of ``options`` in the signature of a function that takes them as ``**options``."""

    def show(function: Function) -> Function:
        keywords = [
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=kind)
            for name, kind, default, _ in declared(options)
        ]
        function.__dict__["__signature__"] = with_keywords(function, keywords)
        return function

    return show
