"""The objects of a user's PDF, as pypdf reads them: which a page needs, and copying those."""

import copy
import io
import re
from collections.abc import Iterator
from typing import Any

from pypdf.generic import (
    ArrayObject,
    DictionaryObject,
    IndirectObject,
    NameObject,
    NullObject,
    StreamObject,
    is_null_or_none,
)

from pipeline.drawing.canvas.pdf_file import PdfFile

# Metadata, editors' own data, and the ways from a drawing to the rest of its document.
_UNSEEN = (
    *("/Metadata", "/PieceInfo", "/LastModified", "/PTEX.FileName", "/PTEX.InfoDict"),
    *("/StructParent", "/StructParents", "/AF", "/OPI", "/Ref", "/Alternates", "/OC"),
)
_OF_THE_DOCUMENT = ("/Catalog", "/Pages", "/Page", "/Annot", "/Action", "/Filespec")
_NAME = re.compile(rb"/[^\s()<>\[\]{}/%]{1,400}")


def entries(dictionary: Any) -> dict[str, Any]:
    """A dictionary's entries that matter on a page, with references followed and no nulls."""
    values = {key: dictionary.raw_get(key) for key in sorted(dictionary) if key not in _UNSEEN}
    return {key: value.get_object() for key, value in values.items() if not is_null_or_none(value)}


def members(part: Any) -> list[Any]:
    """The items of an array or the values of a dictionary, with references followed."""
    if isinstance(part, ArrayObject):
        return [item.get_object() for item in part]
    return list(entries(part).values())


def parts_of(*roots: Any) -> Iterator[Any]:
    """Every dictionary, array and stream that these objects need in order to be drawn."""
    waiting, seen = list(roots), {}
    while waiting:
        part = waiting.pop()
        if _is_shown(part) and id(part) not in seen:
            seen[id(part)] = part  # Kept alive, so that no later object gets its id.
            yield part
            waiting.extend(members(part))


def is_drawing(part: Any) -> bool:
    """Whether an object is a form or a tiling pattern, whose stream holds drawing operators."""
    return isinstance(part, StreamObject) and "/BBox" in part


def drop_unused_resources(drawing: Any) -> None:
    """Drops the fonts and pictures that a drawing lists but does not use.

    Pages often share a list.
    """
    resources = entries(entries(drawing).get("/Resources", {}))
    names = set(_NAME.findall(drawing.get_data()))
    used = {NameObject.read_from_stream(io.BytesIO(name), None) for name in names}
    for kind in resources.keys() & {"/Font", "/XObject"}:
        listed = entries(resources[kind])
        kept = DictionaryObject({name: listed[name] for name in listed.keys() & used})
        if any(is_drawing(each) and "/Resources" not in each for each in kept.values()):
            return  # That form draws with this drawing's resources.
        resources[kind] = kept
    if resources:
        drawing[NameObject("/Resources")] = DictionaryObject(resources)


def _is_shown(part: Any) -> bool:
    """Whether an object is an array, dictionary or stream outside the document's structure."""
    if isinstance(part, DictionaryObject):
        return part.get("/Type") not in _OF_THE_DOCUMENT and "/JS" not in part
    return isinstance(part, ArrayObject)


class Copier:
    """Writes another PDF's objects into ours. An object that its pages share is written once."""

    def __init__(self, file: PdfFile, numbers: dict[int, int]) -> None:
        """`numbers` has our number for each object that is already copied, by its `id`."""
        self._file, self._numbers = file, numbers
        self._waiting: list[Any] = []

    def copy(self, form: StreamObject) -> int:
        """Write the form and all that it needs, and return its number in our file."""
        self._reference_to(form)
        while self._waiting:
            part = self._waiting.pop()
            self._renumbered(part).write_to_stream(body := io.BytesIO())
            self._file.add_object(body.getvalue(), self._numbers[id(part)])
        return self._numbers[id(form)]

    def _renumbered(self, part: Any) -> Any:
        """The object, with references to our copies in place of the originals."""
        if isinstance(part, ArrayObject):
            return ArrayObject(map(self._member, members(part)))
        twin = copy.copy(part)  # A stream keeps its bytes, still packed.
        twin.clear()
        twin.update({key: self._member(value) for key, value in entries(part).items()})
        is_unpacked = isinstance(twin, StreamObject) and "/Filter" not in twin
        return twin.flate_encode() if is_unpacked else twin

    def _member(self, value: Any) -> Any:
        if not isinstance(value, ArrayObject | DictionaryObject):
            return NullObject() if value is None else value
        if not _is_shown(value):
            return NullObject()
        if getattr(value, "indirect_reference", None):
            return self._reference_to(value)
        return self._renumbered(value)

    def _reference_to(self, part: Any) -> IndirectObject:
        if id(part) not in self._numbers:
            self._numbers[id(part)] = self._file.reserve()
            self._waiting.append(part)
        return IndirectObject(self._numbers[id(part)], 0, None)
