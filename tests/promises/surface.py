"""The names that today's code has, in the form of the lines of surface.txt."""

import inspect
import re
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import get_args

from typer.main import get_command

import interfield
import interfield.api
from interfield.cli.app import app
from interfield.exports.answer_tables import ANSWER_HEADERS, team_headers
from interfield.graph.library import catalogue
from interfield.loaders.reading import FORMATS
from interfield.schema.links import LinkMethod
from interfield.schema.queries import EngineName, Members, MethodName
from interfield.schema.reports import TaskName


def python():
    yield from (f"interfield.InterfieldError.{name}" for name in dir(interfield.InterfieldError("A cause.")))
    for module in (interfield, interfield.api):
        for name in module.__all__:
            thing, name = getattr(module, name), f"{module.__name__}.{name}"
            yield from _class(name, thing) if inspect.isclass(thing) else _function(name, thing)


def _class(name, kind):
    if issubclass(kind, Exception):
        yield name
        return
    yield from _function(name, kind)
    for method, function in inspect.getmembers(kind, inspect.isfunction):
        yield from _function(f"{name}.{method}", function)


def _function(name, function):
    """A positional parameter has its place. One that may be left out is also listed with an equals sign."""
    yield name
    signature = inspect.signature(function)
    parameters = (p for p in signature.parameters.values() if p.name != "self")
    for place, parameter in enumerate(parameters, 1):
        marks = {parameter.KEYWORD_ONLY: "", parameter.VAR_POSITIONAL: "*", parameter.VAR_KEYWORD: "**"}
        listed = marks.get(parameter.kind, f"{place}: ") + parameter.name
        yield f"{name}({listed})"
        if parameter.default is not parameter.empty:
            yield f"{name}({listed}=)"
    yield from (f"{name} gives {path}" for path in _fields(signature.return_annotation))


def _fields(kind, path=""):
    """The fields of a result at every depth, whatever its classes are called."""
    for inner in get_args(kind):
        yield from _fields(inner, path)
    for field in fields(kind) if is_dataclass(kind) else ():
        yield path + field.name
        yield from _fields(field.type, f"{path}{field.name}.")


def commands(command=None, words="interfield"):
    command = command or get_command(app)
    yield words
    for option in command.params:
        yield from (f"{words} {flag}" for flag in option.opts if flag.startswith("--"))
    for name, below in getattr(command, "commands", {}).items():
        yield from commands(below, f"{words} {name}")


def choices():
    named = {"method": MethodName, "engine": EngineName, "members": Members, "task": TaskName}
    lists = {name: get_args(kind) for name, kind in named.items()}
    lists |= {"format": FORMATS, "link method": LinkMethod, "column of --csv": ANSWER_HEADERS}
    yield from (f"{name} {value}" for name, values in lists.items() for value in values)
    for entry in catalogue():
        yield from (f"query {entry.name}", *(f"query {entry.name} ${p.name}" for p in entry.parameters))


def variables():
    """Those that the source reads from the environment."""
    source = "".join(path.read_text("utf-8") for path in Path(interfield.__file__).parent.rglob("*.py"))
    names = re.findall(r'(?:environ\.get|\bsetting)\("(\w+)"', source)
    names += [f"NEO4J_{field.name.upper()}" for field in fields(interfield.Address)]
    return (f"variable {name}" for name in names)


def team_columns(workspace):
    return (f"column of team --csv {name}" for name in team_headers(workspace.team("neural networks")))


def routes(workspace):
    served = interfield.api.create_app(workspace)
    for rule in served.url_map.iter_rules():
        path = re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", rule.rule)
        yield from (f"{verb} {path}" for verb in rule.methods)
    described = served.test_client().get("/openapi.json").json
    for path, operations in described["paths"].items():
        for verb, operation in operations.items():
            route = f"{verb.upper()} {path}"
            yield from (f"{route} ?{parameter['name']}" for parameter in operation.get("parameters", ()))
            for way, body in [
                ("takes", operation.get("requestBody")),
                ("gives", next(iter(operation["responses"].values()))),
            ]:
                if body:
                    schema = next(iter(body["content"].values()))["schema"]
                    yield from (f"{route} {way} {key}" for key in _keys(schema, described))


def _keys(schema, described, path=""):
    if "$ref" in schema:
        schema = described["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
    for inner in [*schema.get("anyOf", ()), *schema.get("allOf", ()), *filter(None, [schema.get("items")])]:
        yield from _keys(inner, described, path)
    for key, inner in schema.get("properties", {}).items():
        yield path + key
        yield from _keys(inner, described, f"{path}{key}.")


def graph(cypher):
    rows = cypher("""
        MATCH (node) UNWIND keys(node) AS key RETURN DISTINCT '(:' + labels(node)[0] + ').' + key AS line
        UNION
        MATCH (a)-[edge]->(b) UNWIND [''] + [key IN keys(edge) | '.' + key] AS key
        RETURN DISTINCT '(:' + labels(a)[0] + ')-[:' + type(edge) + ']->(:' + labels(b)[0] + ')' + key AS line
    """)
    return (row["line"] for row in rows)
