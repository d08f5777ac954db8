"""The objects of a PDF that WeasyPrint wrote, as bytes.

A sheet has some 800, nearly all of them tags. Parsing each takes a quarter as long as drawing the sheet did,
and to move one into another PDF only the numbers of its references must change.
"""

import re
from collections.abc import Iterator, Mapping
from io import BytesIO
from itertools import pairwise
from typing import Any

import pydyf
from pypdf import PdfReader
from pypdf.generic import read_object

# A string is matched too, so that what looks like a reference in someone's name is passed over.
_STRING_OR_REFERENCE = re.compile(rb"\((?:\\.|[^\\)])*\)|\b(\d+) 0 R\b", re.DOTALL)
_START_OF_STREAM = b"\nstream\n"


class RawObject(pydyf.Object):  # type: ignore[misc]
    """One object of a PDF, unparsed. `stream` is all that follows the dictionary of an object that has one."""

    def __init__(self, head: bytes, stream: bytes = b"") -> None:
        super().__init__()
        self.head = head
        self.stream = stream

    @property
    def data(self) -> bytes:
        return self.head + self.stream

    @property
    def compressible(self) -> bool:
        return not self.stream

    def renumber(self, new_numbers: Mapping[int, int]) -> None:
        def renumbered(match: re.Match[bytes]) -> bytes:
            return b"%d 0 R" % new_numbers[int(match[1])] if match[1] else match[0]

        self.head = _STRING_OR_REFERENCE.sub(renumbered, self.head)


class RawPdf:
    """WeasyPrint writes its streams, then one stream that packs all other objects, and then the index."""

    def __init__(self, pdf: bytes) -> None:
        self._reader = PdfReader(BytesIO(pdf))
        self.root: Any = self._reader.trailer.raw_get("/Root")
        starts = sorted((start, number) for number, start in self._reader.xref[0].items())
        self.objects = {number: _stream(pdf[start:end]) for (start, number), (end, _) in pairwise(starts[:-1])}
        _, packed = starts[-2]
        self.objects.update(_unpacked(self._reader.get_object(packed)))

    def read(self, reference: Any) -> dict[str, Any]:
        """One dictionary, with its references left unfollowed: pypdf would parse every packed object to follow one."""
        parsed: Any = read_object(BytesIO(self.objects[reference.idnum].head), self._reader)
        return dict(parsed.items())


def _stream(written: bytes) -> RawObject:
    body = written.partition(b" obj\n")[2].removesuffix(b"\nendobj\n")
    end_of_head = body.index(_START_OF_STREAM)
    return RawObject(body[:end_of_head], body[end_of_head:])


def _unpacked(object_stream: Any) -> Iterator[tuple[int, RawObject]]:
    data = object_stream.get_data()
    first = object_stream["/First"]
    index = [int(word) for word in data[:first].split()]
    starts = [first + offset for offset in index[1::2]]
    for number, (start, end) in zip(index[::2], pairwise([*starts, len(data)]), strict=True):
        yield number, RawObject(data[start:end].rstrip())
