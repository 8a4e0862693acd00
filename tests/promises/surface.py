"""All that is public, a line each, as today's code has it."""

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

BOOKKEEPING = re.compile(
    r"Interfield|ANSWERS_WITH|Staged|Retired|\.(digest|predicted|incomplete|losses|folded_at|index)$"
)


def python():
    for module in (interfield, interfield.api):
        for name in module.__all__:
            thing, name = getattr(module, name), f"{module.__name__}.{name}"
            yield from _class(name, thing) if inspect.isclass(thing) else _function(name, thing)


def _class(name, kind):
    yield name
    if issubclass(kind, Exception):
        yield from (f"{name} is a {base.__name__}" for base in kind.__mro__[1:-3])
    elif kind.__name__ in ("Address", "Cluster", "Query", "TeamQuery", "Workspace"):
        yield from _function(name, kind)
        ours = (method for method in inspect.getmembers(kind, inspect.isfunction) if method[0][0] != "_")
        for method, function in ours if kind is interfield.Workspace else ():
            yield from _function(f"{name}.{method}", function)
    elif is_dataclass(kind):
        yield from (f"{name}.{field}" for field in kind.__dataclass_fields__)


def _function(name, function):
    """A positional parameter has its place, and one that may be left out has an equals sign."""
    yield name
    parameters = (p for p in inspect.signature(function).parameters.values() if p.name != "self")
    for place, parameter in enumerate(parameters, 1):
        mark = {parameter.KEYWORD_ONLY: "", parameter.VAR_POSITIONAL: "*", parameter.VAR_KEYWORD: "**"}
        optional = "=" * (parameter.default is not parameter.empty)
        yield f"{name}({mark.get(parameter.kind, f'{place}: ')}{parameter.name}{optional})"


def commands(command=None, words="interfield"):
    command = command or get_command(app)
    arguments = (parameter for parameter in command.params if parameter.param_type_name == "argument")
    yield " ".join([words, *(a.name.upper() if a.required else f"[{a.name.upper()}]" for a in arguments)])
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
    headers = team_headers(workspace.team("neural networks"))
    return (f"column of team --csv {name.replace('neural networks', 'NEED')}" for name in headers)


def routes(workspace):
    served = interfield.api.create_app(workspace)
    yield from (f"route {rule.rule}" for rule in served.url_map.iter_rules())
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
    return (row["line"] for row in rows if not BOOKKEEPING.search(row["line"]))
