"""The PDF container: numbered objects, written as they come, and their index at the end.

ReportLab is slower over empty grids than this is over full ones (benchmarks/pages.py), keeps every
page in memory, and always writes the metadata that KDP forbids.
"""

from typing import BinaryIO

from isal import isal_zlib


class PdfFile:
    """Writes a PDF's objects to a file."""

    def __init__(self, file: BinaryIO, version: str = "1.4") -> None:
        self._file = file
        self._offsets: list[int] = []
        self._length = file.write(b"%%PDF-%b\n%%\xe2\xe3\xcf\xd3\n" % version.encode())

    def reserve(self) -> int:
        """The number of an object that will be added later."""
        self._offsets.append(0)
        return len(self._offsets)

    def add(self, entries: str, number: int | None = None) -> int:
        """Writes a dictionary, and returns its object's number."""
        return self.add_object(b"<<%b>>" % entries.encode("ascii"), number)

    def add_stream(self, data: bytes, entries: str = "") -> int:
        # ISA-L packs a page as tightly as zlib's quickest level, in a third of the time.
        return self.add_packed(isal_zlib.compress(data, 1), entries + "/Filter/FlateDecode")

    def add_packed(self, packed: bytes, entries: str) -> int:
        """Write a stream whose entries name its filter."""
        head = b"<<%b/Length %d>>" % (entries.encode("ascii"), len(packed))
        return self.add_object(b"%b\nstream\n%b\nendstream" % (head, packed))

    def finish(self, trailer: str) -> None:
        count = len(self._offsets) + 1
        index = "%010d 00000 n \n" * len(self._offsets) % tuple(self._offsets)
        self._file.write(
            f"xref\n0 {count}\n0000000000 65535 f \n{index}"
            f"trailer\n<</Size {count}{trailer}>>\nstartxref\n{self._length}\n%%EOF\n".encode()
        )

    def add_object(self, body: bytes, number: int | None = None) -> int:
        number = number or self.reserve()
        self._offsets[number - 1] = self._length
        self._length += self._file.write(b"%d 0 obj\n%b\nendobj\n" % (number, body))
        return number


def pdf_text(text: str) -> str:
    """Any text as a PDF string. In hex, nothing in it can be read as syntax."""
    return f"<FEFF{text.encode('utf-16-be').hex()}>"
