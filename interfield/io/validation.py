"""Pydantic's complaints about outside data, as a sentence for the person who wrote the data."""

from typing import Any

from pydantic import ValidationError


def without_nulls(record: dict[str, Any]) -> dict[str, Any]:
    """Drop a record's null values, and the null items of its lists."""
    return {
        key: [item for item in value if item is not None] if isinstance(value, list) else value
        for key, value in record.items()
        if value is not None
    }


def explain(error: ValidationError) -> str:
    """Word the first validation error, with the key that it is about."""
    first = min(error.errors(include_url=False), key=lambda complaint: complaint["type"] == "literal_error")
    key = ".".join(str(step) for step in first["loc"] if "[" not in str(step))  # not a union's branch
    match first["type"]:
        case "json_invalid":
            return f"not valid JSON ({first['ctx']['error'].partition(' at line')[0]})"
        case "missing":
            return f'"{key}" is missing'
        case "unexpected_keyword_argument" | "extra_forbidden":
            return f'"{key}" is not a known key'
        case "tuple_type" | "list_type":
            return f'"{key}" should be a list'
        case "dataclass_type" if key:
            return f'"{key}" should be an object'
        case _:
            return f'"{key}": {first["msg"].lower()}' if key else "not a JSON object"
