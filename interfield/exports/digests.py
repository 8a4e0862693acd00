"""Digests of calls as a sheet, and as drafts that a mail program opens."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from email.message import EmailMessage
from email.policy import SMTP

from interfield.answers.calls.digests import why
from interfield.exports.csv import Row
from interfield.io.escaping import printable
from interfield.schema.calls import Digest
from interfield.text.folding import folded_words, short_digest

DIGEST_HEADERS = ["id", "name", "email", "department", "call", "title", "deadline", "link", "why"]
_ONE_ADDRESS = re.compile(r"[\w.+'-]+@[\w.-]+", re.ASCII)


def digest_rows(digests: Sequence[Digest]) -> Iterator[Row]:
    """Yield a row for each call of each person."""
    for one in digests:
        for call in one.calls:
            person = [one.to.id, one.to.name, one.to.email, one.to.department]
            yield [*person, call.id, call.title, call.deadline, call.link, " ".join(why(call.evidence))]


def drafts(digests: Sequence[Digest]) -> Iterator[tuple[str, bytes]]:
    """Yield the name and the content of an ``.eml`` file for each digest."""
    for one in digests:
        message = EmailMessage(SMTP)
        if _ONE_ADDRESS.fullmatch(one.to.email):
            message["To"] = one.to.email
        message["Subject"], message["X-Unsent"] = one.subject, "1"  # Outlook then opens it for sending.
        message.set_content(printable(one.body))
        name = "-".join(folded_words(one.to.name))[:50]
        yield f"{name}-{short_digest(one.to.id, length=6)}.eml", bytes(message)


def drafts_zip(digests: Sequence[Digest]) -> bytes:
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in drafts(digests):
            archive.writestr(name, content)
    return packed.getvalue()
