"""Stand-ins for Europe PMC and Semantic Scholar on loopback, as their documentation describes them."""

import re
from collections import deque

from tests.loaders.web.openalex_server import Loopback, Reply


class EuropePmcServer(Loopback):
    """``texts`` maps DOIs to JATS, or to the reply to give for it. With None the paper is not open."""

    def __init__(self, texts):
        self.texts, self.script, self.requests = texts, deque(), []

    def answer(self, request):
        self.requests.append(request)
        if self.script and (scripted := self.script.popleft()):
            return scripted
        papers = {f"PMC{number}": pair for number, pair in enumerate(self.texts.items(), 1)}
        if request.path == "/search":
            asked = re.findall(r'DOI:"([^"]+)"', request.parameters["query"])
            found = [
                {"pmcid": id, "doi": doi.upper(), "isOpenAccess": "N" if text is None else "Y"}
                for id, (doi, text) in papers.items()
                if doi in asked
            ][: int(request.parameters.get("pageSize", 25))]
            if request.parameters.get("format") != "json":
                return Reply(200, b"<responseWrapper/>")
            return Reply(200, {"hitCount": len(found), "resultList": {"result": found}})
        _, text = papers.get(request.path.removesuffix("/fullTextXML").strip("/"), (None, None))
        return Reply(200, text.encode()) if isinstance(text, str) else text or Reply(404, b"")


class SemanticScholarServer(Loopback):
    """``references`` maps DOIs to their references, or to None where the publisher withholds them."""

    def __init__(self, references):
        self.references, self.script, self.requests = references, deque(), []

    def answer(self, request):
        self.requests.append(request)
        if self.script and (scripted := self.script.popleft()):
            return scripted
        doi = request.path.removeprefix("/paper/DOI:").removesuffix("/references")
        if doi not in self.references:
            return Reply(404, {"error": f"Paper with id DOI:{doi} not found"})
        if (cited := self.references[doi]) is None:
            notice = "Notice: The following paper fields have been elided by the publisher: {'references'}."
            return Reply(200, {"data": None, "citingPaperInfo": {"openAccessPdf": {"disclaimer": notice}}})
        start, size = int(request.parameters.get("offset", 0)), int(request.parameters.get("limit", 100))
        if size > 1000:
            return Reply(400, {"error": "limit must be <= 1000"})
        if start + size >= 10_000:
            return Reply(400, {"error": "offset + limit must be < 10000"})
        fields = {"paperId", "citedPaper", *request.parameters.get("fields", "title").split(",")}
        data = [{key: one[key] for key in fields & set(one)} for one in cited[start : start + size]]
        more = {"next": start + size} if start + size < len(cited) else {}
        return Reply(200, {"offset": start, "data": data} | more)
