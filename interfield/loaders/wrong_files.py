"""Files that people bring by mistake, each with a sentence on what it is and what to bring instead."""

import re
import zipfile

from interfield.errors import Cure, Notice
from interfield.io.files import File

_PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|BM....\0{4}|RIFF....WEBP|....ftyp(?:hei[cx]|mif1|avif)",
    re.DOTALL,
)
_OTHER_ARCHIVE = re.compile(rb"7z\xbc\xaf|Rar!\x1a|\xfd7zXZ|BZh\d1AY|.{257}ustar[\0 ][0 ]", re.DOTALL)
_OFFICE = re.compile(rb"PK\x03\x04|\xd0\xcf\x11\xe0|\{\\rtf")
_DOCUMENTS = {
    **dict.fromkeys((".docx", ".doc"), "a Word document"),
    **dict.fromkeys((".odt", ".rtf", ".pages"), "a word processor's document"),
    **dict.fromkeys((".pptx", ".ppt", ".odp", ".key"), "a set of slides"),
}


def what_else(file: File) -> Notice | None:
    """Say what a file is, if its first bytes show that no papers can be read from it."""
    suffix = file.path.suffix.lower()
    with file.open() as stream:
        start = stream.read(1024)
        if _PICTURE.match(start):
            return Notice("this is a picture.", Cure.BRING_EXPORT)
        if _OFFICE.match(start) and suffix in _DOCUMENTS:
            return Notice(f"this is {_DOCUMENTS[suffix]}.", Cure.BRING_EXPORT)
        if _OTHER_ARCHIVE.match(start):
            return Notice("this is an archive, but not a zip file. Unpack it, and bring the files in it.")
        if start.startswith(b"PK") and suffix == ".zip":
            # A sound archive that is given directly is opened, and never comes here.
            if zipfile.is_zipfile(stream):
                return Notice("this is a zip file inside a zip file. Take it out, and bring it by itself.")
            return Notice("this zip file is damaged or cut off. Download it again.")
    return None
