"""The wordings of ``cues.toml`` as patterns. ``reading`` and ``needs`` put them to use."""

import re
import tomllib
from functools import cache
from pathlib import Path
from string import Template

_GRAMMAR = tomllib.loads(Path(__file__).with_name("cues.toml").read_text(encoding="utf-8"))

FIELD_OF_PROFESSION: dict[str, str] = _GRAMMAR["field_of_profession"]


@cache
def cue(name: str) -> re.Pattern[str]:
    """
    >>> cue("frame").sub("", "to find someone who is good at graph theory")
    'graph theory'
    """
    return re.compile(_pattern(name), re.IGNORECASE)


def _pattern(name: str) -> str:
    """Join an entry's alternatives, put in the entries that they name, and let plain brackets only group."""
    template = Template(re.sub(r"(?<!\\)\((?!\?)", "(?:", f"({'|'.join(_GRAMMAR[name])})"))
    return template.safe_substitute({other: _pattern(other) for other in template.get_identifiers()})
