"""A stand-in for OpenAlex on loopback. It serves papers as the API's documentation says works are served."""

import base64
import json
import math
import random
import re
import threading
from collections import Counter, defaultdict, deque
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote, urlsplit

from interfield.text.folding import folded_words
from interfield.text.words import stem

SITE = "https://openalex.org/"
LETTERS = {"works": "W", "authors": "A", "institutions": "I", "sources": "S", "topics": "T"}
SUBJECT = "search.title_abstract_keywords"
PARAMETERS = {
    SUBJECT,
    "group_by",
    "filter",
    "search",
    "sort",
    "select",
    "per_page",
    "per-page",
    "page",
    "cursor",
    "api_key",
    "mailto",
}
LONGEST_LIST = 100
DEEPEST_PAGE = 10_000


class Reply(NamedTuple):
    status: int
    body: object = None
    headers: dict | None = None


class Request(NamedTuple):
    path: str
    parameters: dict
    headers: dict


HANG_UP = Reply(0)
PAUSED = Reply(503, {"message": "Anonymous search is paused. Use a free API key."}, {"Retry-After": 60})
TOO_BROAD = Reply(504, {"error": "Gateway timeout", "reason": "query_timeout"})
PARTIAL = Reply(200)


class BadRequestError(Exception):
    pass


def key_of(address):
    return (address or "").rpartition("/")[2]


def _places(work):
    return [key_of(place["id"]) for slot in work["authorships"] for place in slot["institutions"]]


FILTERS = {
    "authorships.author.id": lambda work: [key_of(slot["author"]["id"]) for slot in work["authorships"]],
    "authorships.author.orcid": lambda work: [key_of(s["author"]["orcid"]) for s in work["authorships"]],
    "authorships.institutions.id": _places,
    "authorships.institutions.lineage": _places,
    "topics.id": lambda work: [key_of(topic["id"]) for topic in work["topics"]],
    "primary_location.source.id": lambda w: [key_of((w["primary_location"]["source"] or {}).get("id"))],
    "publication_year": lambda work: [str(work["publication_year"])],
    "orcid": lambda author: [key_of(author.get("orcid"))],
    "is_retracted": lambda work: [str(work["is_retracted"]).lower()],
    "ids.openalex": lambda work: [key_of(work["id"])],
}


class Loopback:
    """Serves what ``answer`` gives, for the length of a ``with``."""

    def __enter__(self):
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.api = self
        self.url = f"http://127.0.0.1:{self._http.server_port}"
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._http.shutdown()
        self._http.server_close()

    def usual_headers(self):
        return {}


class OpenAlexServer(Loopback):
    """Use it in a ``with``. A paper's venue is its source, and its domains are its topics.

    ``script`` holds replies to give before the true ones, where None lets a request through. ``budget`` is
    the lists that may still be asked for; single entities are free. ``merged`` maps old ids to new.
    Only a caller who sends the ``key`` may follow a cursor. ``searches`` gives what goes wrong with a search.
    ``full_texts`` has text by a work's id, which only a plain ``search`` covers.
    """

    def __init__(self, papers, key=None):
        self.key, self.budget = key, 10_000
        self.script, self.requests, self.merged = deque(), [], {}
        self.entities = {kind: {} for kind in LETTERS}
        self._numbers = defaultdict(dict)
        self._words, self.full_texts = {}, {}
        self.searches = lambda parameters: None
        for position, paper in enumerate(papers):
            self.id_of("works", paper.id or position)
        for position, paper in enumerate(papers):
            self._add(paper, self.id_of("works", paper.id or position))

    def id_of(self, kind, name):
        """The id, such as ``A3``, of whatever the papers know by this id, or else by this name."""
        numbers = self._numbers[kind]
        return f"{LETTERS[kind]}{numbers.setdefault(name, len(numbers) + 1)}"

    def usual_headers(self):
        return {"X-RateLimit-Remaining": self.budget, "X-RateLimit-Reset": 7_500}

    def answer(self, request):
        self.requests.append(request)
        if self.script and (scripted := self.script.popleft()):
            return scripted
        given = request.parameters.get("api_key") or request.headers.get("authorization", "")
        if given and given.removeprefix("Bearer ") != self.key:
            return Reply(401, {"error": "Invalid API key", "message": f"{given} is not valid."})
        if not given and request.parameters.get("cursor", "*") not in ("", "*"):
            return Reply(401, {"error": "API key required for cursor paging"})
        kind, _, key = request.path.strip("/").partition("/")
        try:
            if kind not in LETTERS:
                return Reply(404, {"error": "Not found"})
            if unknown := set(request.parameters) - PARAMETERS:
                raise BadRequestError(f"{unknown.pop()} is not a valid parameter.")
            return self._one(kind, key, request.parameters) if key else self._list(kind, request.parameters)
        except BadRequestError as error:
            return Reply(400, {"error": "Invalid query parameters error.", "message": str(error)})

    def _one(self, kind, key, parameters):
        if key in self.merged:
            return Reply(301, {}, {"Location": f"{self.url}/{kind}/{self.merged[key]}"})
        scheme, _, value = key.partition(":")
        for id, entity in self.entities[kind].items():
            if id == key or (scheme == "doi" and entity.get("doi") == f"https://doi.org/{value}"):
                return Reply(200, _selected(entity, parameters))
            if value and key_of(entity.get({"issn": "issn_l"}.get(scheme, scheme))) == value:
                return Reply(200, _selected(entity, parameters))
        return Reply(404, {"error": "Not found"})

    def _list(self, kind, parameters):
        if self.budget <= 0:
            return Reply(429, {"error": "Rate limit exceeded", "reason": "daily_budget"})
        self.budget -= 1
        found = list(self.entities[kind].values())
        for condition in filter(None, parameters.get("filter", "").split(",")):
            found = list(filter(_test(*condition.split(":", 1)), found))
        if search := parameters.get("search") or parameters.get(SUBJECT):
            texts = {entity["id"]: self._words[entity["id"]] for entity in self.entities[kind].values()}
            if "search" in parameters:
                texts |= {SITE + id: texts[SITE + id] + _stems(text) for id, text in self.full_texts.items()}
            scores = _relevance(deque(re.findall(r'"[^"]*"|[()]|[^\s()"]+', search)), texts)
            found = sorted((one for one in found if one["id"] in scores), key=lambda one: -scores[one["id"]])
            if (slow := self.searches(parameters)) not in (None, PARTIAL):
                return slow
        if field := parameters.get("group_by"):
            counts = Counter(key for work in found for key in dict.fromkeys(FILTERS[field](work)))
            ordered = sorted(counts.items()) if "cursor" in parameters else counts.most_common()
            groups = [{"key": SITE + key, "count": count} for key, count in ordered[:200]]
            return Reply(
                200, {"meta": {"count": len(found), "groups_count": len(groups)}, "group_by": groups}
            )
        if sort := parameters.get("sort"):
            random.Random(parameters.get("page")).shuffle(found)  # Ties fall differently for each page.
            for key in reversed(sort.split(",")):
                found.sort(
                    key=lambda one, key=key: one[key.partition(":")[0]] or 0, reverse=key.endswith(":desc")
                )
        start, size = _window(parameters)
        results = [_selected(_cut(entity), parameters) for entity in found[start : start + size]]
        if is_partial := search and slow == PARTIAL:
            results = results[: len(results) // 2]
        goes_on = "cursor" in parameters and results and not is_partial  # The last full page has one too.
        cursor = base64.b64encode(f"[{start + size}]".encode()).decode() if goes_on else None
        meta = {"count": len(found), "db_response_time_ms": 1, "per_page": size, "next_cursor": cursor}
        return Reply(200, {"meta": meta, "results": results})

    def _add(self, paper, id):
        positions = defaultdict(list)
        for position, word in enumerate(paper.abstract.split()):
            positions[word].append(position)
        topics = [
            self._entity("topics", name, name)
            | {level: {"display_name": name} for level in ("domain", "field", "subfield")}
            for name in paper.domains
        ]
        self._words[SITE + id] = _stems(" ".join([paper.title, paper.abstract, *paper.keywords]))
        self.entities["works"][id] = {
            "id": SITE + id,
            "doi": f"https://doi.org/{paper.doi}" if paper.doi else None,
            "ids": {"openalex": SITE + id},
            "title": paper.title or None,
            "display_name": paper.title or None,
            "publication_year": paper.year,
            "publication_date": f"{paper.year}-01-01" if paper.year else None,
            "type": "article",
            "primary_location": {
                "source": self._entity("sources", paper.venue, paper.venue) if paper.venue else None
            },
            "biblio": {"volume": paper.volume or None, "first_page": paper.page or None},
            "authorships": [self._authorship(person) for person in paper.authors],
            "cited_by_count": paper.cited_by or 0,
            "primary_topic": topics[0] if topics else None,
            "topics": topics,
            "keywords": [{"display_name": keyword} for keyword in paper.keywords],
            "mesh": [],
            "is_retracted": paper.retraction == "retracted",
            "referenced_works": [SITE + self.id_of("works", cited) for cited in paper.references],
            "abstract_inverted_index": dict(positions) or None,
        }

    def _authorship(self, person):
        places = [self._entity("institutions", p.id or p.name, p.name) for p in person.institutions]
        orcid = f"https://orcid.org/{person.orcid}" if person.orcid else None
        author = self._entity("authors", person.id or person.name, person.name)
        whole = self.entities["authors"][key_of(author["id"])]
        whole["orcid"] = orcid or whole.get("orcid")
        whole["last_known_institutions"] = places or whole.get("last_known_institutions", [])
        return {"author": author | {"orcid": orcid}, "institutions": places, "raw_author_name": person.name}

    def _entity(self, kind, known_as, name):
        """Count one more work for the entity, and give the short form of it that a work holds."""
        id = self.id_of(kind, known_as)
        short = {"id": SITE + id, "display_name": name}
        self.entities[kind].setdefault(id, short | {"works_count": 0})["works_count"] += 1
        self._words[SITE + id] = _stems(name)
        return short


def _stems(text):
    return f" {' '.join(stem(folded_words(text)))} "


def _relevance(tokens, texts):
    """The texts that meet a query of words, "phrases", AND, OR and brackets. Rare terms score more."""
    scores, operator = None, "AND"
    while tokens and (token := tokens.popleft()) != ")":
        if token in ("AND", "OR"):
            operator = token
            continue
        if token == "(":
            term = _relevance(tokens, texts)
        else:
            phrase = _stems(token)
            holding = [id for id, text in texts.items() if phrase in text]
            term = dict.fromkeys(holding, math.log(1 + len(texts) / max(len(holding), 1)))
        if scores is not None:
            ids = scores.keys() | term.keys() if operator == "OR" else scores.keys() & term.keys()
            term = {id: scores.get(id, 0) + term.get(id, 0) for id in ids}
        scores, operator = term, "AND"
    if scores is None:
        raise BadRequestError("The search is empty.")
    return scores


def _test(name, values):
    if name == "from_publication_date":
        return lambda work: (work["publication_date"] or "") >= values
    if name == "to_publication_date":
        return lambda work: (work["publication_date"] or "9") <= values
    if name not in FILTERS:
        raise BadRequestError(f"{name} is not a valid field.")
    if len(wanted := set(map(key_of, values.split("|")))) > LONGEST_LIST:
        raise BadRequestError(f"Maximum number of values exceeded for {name}.")
    return lambda work: not wanted.isdisjoint(FILTERS[name](work))


def _window(parameters):
    size = int(parameters.get("per_page") or parameters.get("per-page") or 25)
    if not 1 <= size <= LONGEST_LIST:
        raise BadRequestError(f"per_page must be between 1 and {LONGEST_LIST}.")
    if (cursor := parameters.get("cursor", "*")) != "*":
        try:
            return json.loads(base64.b64decode(cursor))[0], size
        except ValueError:
            raise BadRequestError("Invalid cursor value.") from None
    if (page := int(parameters.get("page", 1))) * size > DEEPEST_PAGE:
        raise BadRequestError("Use cursor paging for more than 10,000 results.")
    return (page - 1) * size, size


def _cut(entity):
    if len(entity.get("authorships", ())) <= LONGEST_LIST:
        return entity
    return entity | {"authorships": entity["authorships"][:LONGEST_LIST]}


def _selected(entity, parameters):
    fields = parameters["select"].split(",") if "select" in parameters else entity
    if unknown := set(fields) - set(entity):
        raise BadRequestError(f"{unknown.pop()} is not a valid select field.")
    return {field: entity[field] for field in fields}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        api, url = self.server.api, urlsplit(self.path)
        headers = {name.lower(): value for name, value in self.headers.items()}
        reply = api.answer(Request(unquote(url.path), dict(parse_qsl(url.query)), headers))
        if reply is HANG_UP:
            return
        body = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
        usual = {"Content-Length": len(body)} | api.usual_headers()
        self.send_response(reply.status)
        for name, value in (usual | (reply.headers or {})).items():
            self.send_header(name, str(value))
        self.end_headers()
        with suppress(ConnectionError):  # The client hangs up on a reply that is too large.
            self.wfile.write(body)

    def log_message(self, *_):
        pass
