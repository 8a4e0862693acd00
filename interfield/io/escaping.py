"""Backslash escapes for the characters that cannot be stored, or that a terminal would obey."""

import re

_SURROGATE = re.compile(r"[\ud800-\udfff]")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]|\r(?!\n)")


def encodable(name: str) -> str:
    r"""Escape the bytes of a file's name that are not UTF-8, which Python holds as lone surrogates.

    >>> print(encodable("caf\udce9.ris"))
    caf\xe9.ris
    """
    return _SURROGATE.sub(_escape, name)


def printable(text: str) -> str:
    """Escape those bytes, control characters and bidirectional overrides. Tabs and line ends stay."""
    return _CONTROL.sub(_escape, encodable(text))


def _escape(match: re.Match[str]) -> str:
    code = ord(match[0])
    return f"\\x{code & 0xFF:02x}" if code <= 0xFF or 0xDC80 <= code <= 0xDCFF else f"\\u{code:04x}"
