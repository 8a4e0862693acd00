"""The check on a name that a user gives to a person or an institution."""

from interfield import limits
from interfield.errors import InterfieldError
from interfield.loaders.tidy import clean


def new_name(typed: str) -> str:
    if not 0 < len(name := clean(typed)) <= limits.LONGEST_ID:
        raise InterfieldError(f"Give a name of 1 to {limits.LONGEST_ID:,} characters.")
    return name
