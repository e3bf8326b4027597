"""XML of no known format. An element is a record of its attributes and children, as in JSON."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from pipeline.errors import RequestError
from pipeline.formats.entry import Find
from pipeline.formats.markup.tags import Tag, tags_in
from pipeline.formats.records.literals import LONG_COLLECTION, MAX_NESTING, Node, Value
from pipeline.formats.records.nested import finds_in
from pipeline.sudoku.board import Board
from pipeline.text.decoding import Text

# Before the first tag may stand a line or two of a message, but no puzzle.
is_xml = re.compile(
    r"(?:[^\d<\n]*\n){0,9}\s*<(?:\?xml|!doctype|!--|[a-z][\w:.-]*[\s>])", re.I
).match


@dataclass
class _Element:
    tag: Tag
    children: dict[str, Node] = field(default_factory=dict)
    """A list for each name."""

    def add(self, name: str, value: Value, line: int) -> Node:
        alike = self.children.setdefault(name, Node(line))
        alike.items.append(value)
        alike.lines.append(line)
        return alike

    def value(self) -> Value:
        line, text = self.tag.line, self.tag.text.rstrip()
        fields: dict[str, Value] = {**self.tag.attributes, **({"value": text} if text else {})}
        if not self.children and not self.tag.attributes:
            return text
        if len(self.children) == 1 and self._is_row():
            return next(iter(self.children.values()))
        lines = [line] * len(fields) + [alike.line for alike in self.children.values()]
        values = [*fields.values()]
        values += [n.items[0] if len(n.items) == 1 else n for n in self.children.values()]
        return Node(line, values, lines, dict(enumerate([*fields, *self.children])))

    def _is_row(self) -> bool:
        return self.tag.name in ("row", "r", "line")


def read_xml(text: Text, board: Board | None) -> Iterator[Find]:
    open_elements = [_Element(Tag(1, "", {}))]
    for tag in tags_in(text):
        if tag.is_broken:
            yield from _so_far(open_elements, board)
            yield tag.fault()
        elif tag.name.startswith("/"):
            if _close_to(tag.name[1:], open_elements) > LONG_COLLECTION:
                yield from _so_far(open_elements, board)
        elif tag.name:
            if len(open_elements) > MAX_NESTING:
                raise RequestError(
                    f"Line {tag.line} of {text.name} has elements nested more than {MAX_NESTING} "
                    "deep, which is past the limit. Look for a tag that is never closed."
                )
            open_elements.append(_Element(tag))
        if open_elements[-1].tag is not tag and tag.text.strip():
            open_elements[-1].add("text", tag.text, tag.line)
    yield from _so_far(open_elements, board)


def _close_to(name: str, open_elements: list[_Element]) -> int:
    """Close that element and any left open inside it. Gives how many of its name there now are."""
    names = [element.tag.name for element in open_elements]
    if name not in names[1:]:
        return 0
    for _ in range(names[::-1].index(name)):
        _close(open_elements)
    return len(_close(open_elements).items)


def _close(open_elements: list[_Element]) -> Node:
    """The list that the innermost element joins."""
    element = open_elements.pop()
    return open_elements[-1].add(element.tag.name, element.value(), element.tag.line)


def _so_far(open_elements: list[_Element], board: Board | None) -> list[Find]:
    """The puzzles in all that has been seen. Long lists of children are then forgotten."""
    copies = [_Element(e.tag, {k: _copy(n) for k, n in e.children.items()}) for e in open_elements]
    while len(copies) > 1:
        _close(copies)
    for element in open_elements:
        element.children = {k: n for k, n in element.children.items() if _is_setting(n)}
    return finds_in(copies[0].value(), 1, board, is_due=False)


def _copy(node: Node) -> Node:
    return Node(node.line, node.items[:], node.lines[:], is_part=len(node.items) > LONG_COLLECTION)


def _is_setting(alike: Node) -> bool:
    """A lone short text, such as a variant's name, may hold for the children that follow."""
    return len(alike.items) == 1 and isinstance(alike.items[0], str) and len(alike.items[0]) < 36
