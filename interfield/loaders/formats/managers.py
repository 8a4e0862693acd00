"""What EndNote and RefWorks write. Each says what RIS does in other tags, and is read as RIS is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from interfield.io.files import File, Gauge
from interfield.loaders.formats import ris
from interfield.loaders.parsing.entries import Entry
from interfield.loaders.parsing.xml_records import elements, has_tag, text_of

_HINT = "Include abstracts, keywords and addresses in the export."


@dataclass
class Tagged:
    """A tag and its value on a line. A record runs up to the next tag of a record's type."""

    SHAPE: str
    tag: str
    """A pattern for any tag."""
    as_ris: dict[str, str]
    EXPORT_HINT: str = _HINT

    def recognises(self, head: str) -> bool:
        opening, titles = self._tags("TY"), self._tags("TI")
        return all(
            re.search(rf"^\ufeff?(?:{tags})[ \xa0]\S", head, re.MULTILINE) for tags in (opening, titles)
        )

    def read(self, file: File) -> Iterator[Entry]:
        fields: ris.Fields = []
        place, gauge, tagged = "", Gauge(), re.compile(rf"\ufeff?({self.tag})(?:\s+(.*))?")
        for number, line in enumerate(file.lines(gauge), 1):
            if not (found := tagged.fullmatch(line.rstrip())):
                if fields and line.strip():
                    fields[-1][1].append(line.strip())
                continue
            if (tag := self.as_ris.get(found[1], f"{found[1]} ")) == "TY":
                if fields:
                    yield ris.entry(place, fields)
                fields, place = [], f"line {number}"
                gauge.reset()
            if place:
                fields.append((tag, [found[2] or ""]))
        if fields:
            yield ris.entry(place, fields)

    def _tags(self, meaning: str) -> str:
        return "|".join(own for own, tag in self.as_ris.items() if tag == meaning)


def _pairs(text: str) -> dict[str, str]:
    return dict(pair.split("=") for pair in text.split())


ENDNOTE = Tagged(
    "EndNote's .enw (%0, %A, %T)",
    r"%\S",
    _pairs(
        "%0=TY %A=AU %T=TI %J=JF %B=T2 %D=PY %8=DA %V=VL %P=SP %R=DO %X=AB %K=KW %+=AD %M=AN "
        "%U=UR %Z=N1 %9=M3"
    ),
)
REFWORKS = Tagged(
    "RefWorks' tagged text, which CNKI writes too (RT, A1, T1)",
    r"[A-Z][A-Z\d]|vo",
    _pairs(
        "RT=TY A1=AU T1=TI JF=JF JO=JO T2=T2 YR=PY FD=DA VO=VL vo=VL SP=SP OP=C7 DO=DO AB=AB K1=KW AD=AD "
        "AN=AN UL=UR LK=UR NO=N1"
    ),
)


class EndNoteXml:
    SHAPE = "EndNote's XML, with <records>"
    EXPORT_HINT = _HINT
    _AS_RIS = _pairs(
        "ref-type=TY authors/author=AU titles/title=TI titles/secondary-title=T2 periodical/full-title=JF "
        "dates/year=PY pub-dates/date=DA volume=VL pages=SP electronic-resource-num=DO abstract=AB "
        "keywords/keyword=KW auth-address=AD accession-num=AN related-urls/url=UR notes=N1 work-type=M3"
    )

    def recognises(self, head: str) -> bool:
        return has_tag(head, "records>") and has_tag(head, "(?:ref-type|contributors|titles)[ >]")

    def read(self, file: File) -> Iterator[Entry]:
        for place, record in elements(file, ["record"]):
            fields = []
            for node in record.iterdescendants("*"):
                if node.tag != "style" and all(child.tag == "style" for child in node):
                    parent = node.getparent()
                    path = node.tag if parent is None or parent is record else f"{parent.tag}/{node.tag}"
                    lines = "".join(map(str, node.itertext())).splitlines()
                    tag = self._AS_RIS.get(path, path)
                    fields.append((tag, lines if tag == "AD" else [text_of(node)]))
            yield ris.entry(place, fields)
