"""JSON, JSON Lines, and lists as scripts write them, parsed as a stream with line numbers.

Quotes may be of either kind or missing, commas are optional, and comments are skipped. Numbers
stay text, since a puzzle can be one of 81 digits.
"""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from pipeline.errors import RequestError
from pipeline.formats.entry import Unreadable
from pipeline.formats.links.keys import MARK_KEYS
from pipeline.formats.records.names import Role, role_of
from pipeline.text.decoding import MAX_LINE_CHARACTERS

MAX_NESTING = 32
MAX_HELD_VALUES = 1_000_000
LONG_COLLECTION = 700  # More items than a grid has cells.
_NEVER_PARTED = {"marks", "cages", "zones", "constraints"}  # They belong to one puzzle.
_NEVER_PARTED |= {*MARK_KEYS, "extraregion", "line", "text"}

_TOKEN = re.compile(
    r"""(?P<skip>\s+|(?:\#|//)[^\n]*|/\*.*?\*/|;)
    |(?P<text>"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+')
    |(?P<open>[\[({])|(?P<close>[\])}])|(?P<comma>,)|(?P<colon>:|=>?)
    |(?P<word>[^\s\[\](){},:=;"']+)|(?P<stray>.)""",
    re.VERBOSE | re.DOTALL,
)
_LOOSE = re.compile(
    r"""((?:"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|(?:\#|(?<!:)//).*|(?!/\*)[^\[({\n])*+)\n?"""
)
_ROW = re.compile(r"( *+[\[({] *+(?:\d[, ]*+){4,15}[\])}],?) *+\n")
_CLOSERS = {"[": "]", "(": ")", "{": "}"}
_WORDS: dict[str, "Value"] = {"true": True, "false": False}
_WORDS |= dict.fromkeys(("null", "none", "nil", "nan", "undefined"))
_QUOTES = {0x201C: '"', 0x201D: '"', 0x2018: "'", 0x2019: "'"}
_strict_json = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None)


@dataclass(slots=True)
class Node:
    """A list, or an object if it has keys. `lines` has the line of each item."""

    line: int
    items: list["Value"] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    keys: dict[int, str] = field(default_factory=dict)
    """By the item's place."""
    closer: str = ""
    is_part: bool = False
    """Whether it is one piece of a long collection, whose other pieces come separately."""


Value = Node | str | bool | None
Loose = tuple[int, str]  # Text outside all brackets, with the number of its line.


def parse_literals(chunks: Iterable[str], name: str) -> Iterator[Node | Unreadable | Loose]:
    """Each outermost list or object, a long one in pieces, and the text between them."""
    return _Parser(chunks, name).parse()


class _Parser:
    def __init__(self, chunks: Iterable[str], name: str) -> None:
        self._chunks, self._name = iter(chunks), name
        self._text, self._at, self._line = "", 0, 1
        self._open: list[Node] = []
        self._held = 0
        self._after_comma = False
        self._is_one_a_line = False

    def parse(self) -> Iterator[Node | Unreadable | Loose]:
        while self._has_text():
            if not self._open and (
                record := self._lone_row() or self._whole_line() or self._loose_text()
            ):
                yield record
                continue
            token = _TOKEN.match(self._text, self._at)
            assert token
            if token.end() - self._at > MAX_LINE_CHARACTERS and token.lastgroup != "skip":
                raise self._past_limit(f"a value longer than {MAX_LINE_CHARACTERS:,} characters")
            if cause := self._mistake(token):
                yield from self._abandon(cause)
                continue
            self._at = token.end()
            if token.lastgroup == "skip":
                self._line += token[0].count("\n")
            elif finished := self._take(token):
                yield finished
            elif self._open and self._is_due():
                yield self._hand_over()
        if self._open:
            yield from self._abandon(f"its closing {self._open[-1].closer} is missing")

    def _has_text(self) -> bool:
        """Keep more than the longest token in hand."""
        while len(self._text) - self._at <= MAX_LINE_CHARACTERS and (
            chunk := next(self._chunks, "")
        ):
            kept = max(0, self._at - 1)
            self._text = self._text[kept:] + (chunk if chunk.isascii() else self._straight(chunk))
            self._at -= kept
        return self._at < len(self._text)

    def _straight(self, chunk: str) -> str:
        """A word processor curls every quote; a curly one among straight ones is just text."""
        return chunk if '"' in chunk or '"' in self._text else chunk.translate(_QUOTES)

    def _whole_line(self) -> Node | None:
        """The quick way through JSON Lines."""
        end = self._text.find("\n", self._at, self._at + MAX_LINE_CHARACTERS)
        if end < 0 or self._text[self._at] not in "{[":
            return None
        try:
            record = as_value(_strict_json.decode(self._text[self._at : end]), self._line)
        except (ValueError, RecursionError):
            return None
        assert isinstance(record, Node)
        self._at, self._line, self._is_one_a_line = end + 1, self._line + 1, True
        return record

    def _lone_row(self) -> Loose | None:
        """A list too short for a grid may be a row of one that has lost its outer brackets."""
        is_line_start = self._at == 0 or self._text[self._at - 1] == "\n"
        if not (is_line_start and (row := _ROW.match(self._text, self._at))):
            return None
        self._at, self._line = row.end(), self._line + 1
        return self._line - 1, row[1]

    def _loose_text(self) -> Loose | None:
        """Up to the end of the line, or to a bracket that opens."""
        loose = _LOOSE.match(self._text, self._at, self._at + MAX_LINE_CHARACTERS)
        if not (loose and loose[0]):
            return None
        line, self._at = self._line, loose.end()
        self._line += loose[0].count("\n")
        return line, loose[1]

    def _mistake(self, token: re.Match[str]) -> str | None:
        if not self._open:
            return None
        node, kind = self._open[-1], token.lastgroup
        starts_record = token[0] == "{" and self._text[self._at - 1] == "\n"
        is_awaited = len(node.items) in node.keys or not (node.keys or self._is_one_a_line)
        if starts_record and self._open[0].keys and not is_awaited:
            return f"its closing {node.closer} is missing"
        if kind == "stray":
            return f"a quote on line {self._line} is never closed"
        if kind == "close" and token[0] != node.closer:
            return f"line {self._line} has {token[0]} where {node.closer} belongs"
        if kind == "colon" and not (node.items and isinstance(node.items[-1], str)):
            return f"line {self._line} has {token[0]} without a name before it"
        return None

    def _take(self, token: re.Match[str]) -> Node | None:
        """Returns the outermost value once it is closed."""
        kind, text = token.lastgroup, token[0]
        if kind == "open":
            if len(self._open) == MAX_NESTING:
                raise self._past_limit(f"lists nested more than {MAX_NESTING} deep")
            node = Node(self._line, closer=_CLOSERS[text])
            self._add(node)
            self._open.append(node)
            self._after_comma = text == "["
        elif not self._open:
            return None
        elif kind == "close":
            node, self._after_comma = self._open.pop(), False
            node.closer = ""
            if not self._open:
                self._held = 0
                return node
        elif kind == "colon":
            node = self._open[-1]
            node.lines.pop()
            node.keys[len(node.items) - 1] = str(node.items[-1])
            node.items.pop()
        elif kind == "comma":
            if self._after_comma:
                self._add(None)
            self._after_comma = True
        else:
            self._add(_unquoted(text) if kind == "text" else _WORDS.get(text.lower(), text))
        return None

    def _add(self, value: Value) -> None:
        self._after_comma = False
        if self._open:
            self._open[-1].items.append(value)
            self._open[-1].lines.append(self._line)
            self._held += 1
            if self._held > MAX_HELD_VALUES:
                raise self._past_limit(f"a record of more than {MAX_HELD_VALUES:,} values")

    def _is_due(self) -> bool:
        node = self._open[-1]
        count = len(node.items)
        is_heavy = self._held > MAX_HELD_VALUES // 20 and count > 25 and not node.keys
        is_heavy = is_heavy and isinstance(node.items[-1], Node)
        if not (self._after_comma and (count > LONG_COLLECTION or is_heavy)):
            return False
        keys = (outer.keys.get(len(outer.items) - 1, "").lower() for outer in self._open)
        return _NEVER_PARTED.isdisjoint(keys)

    def _hand_over(self) -> Node:
        """Give up all that is parsed so far, and go on with what says how to read the rest."""
        self._open[-1].is_part = True
        whole, fresh = self._open[0], list[Node]()
        for node in self._open:
            copy = Node(node.line, closer=node.closer, is_part=node.is_part or not node.keys)
            for place, key in node.keys.items():
                value = node.items[place] if place < len(node.items) else None
                is_setting = _is_setting(key, value)
                if is_setting or (place == len(node.items) - 1 and node is not self._open[-1]):
                    copy.keys[len(copy.items)] = key
                if is_setting:
                    copy.items.append(value)
                    copy.lines.append(node.line)
            if fresh:
                fresh[-1].items.append(copy)
                fresh[-1].lines.append(node.line)
            fresh.append(copy)
        self._open, self._held = fresh, 0
        return whole

    def _abandon(self, cause: str) -> Iterator[Node | Unreadable]:
        """Report a broken value, and go on at the next line that starts another."""
        root, line = self._open[0], self._open[0].line
        records = [n for n in self._open if not n.keys and any(map(_is_record, n.items))]
        if records:  # The whole ones before the break still count.
            collection = records[-1]
            if collection is not self._open[-1]:
                collection.items.pop()
                line = collection.lines.pop()
            else:
                line = self._line
            collection.is_part = True
            yield root
        yield Unreadable(line, f"This list or object is broken: {cause}. Correct its syntax.")
        self._open, self._held = [], 0
        while self._has_text() and not self._text.startswith(("\n{", "\n["), self._at - 1):
            end = self._text.find("\n", self._at)
            self._line += end >= 0
            self._at = end + 1 if end >= 0 else len(self._text)

    def _past_limit(self, what: str) -> RequestError:
        return RequestError(
            f"Line {self._line} of {self._name} has {what}, which is past the limit. "
            "Write one puzzle a line, or a plain list of puzzles."
        )


def _is_setting(key: str, value: Value) -> bool:
    """Whether a field beside a long collection may say how all of it is to be read."""
    if isinstance(value, Node):
        return not value.closer and role_of(key) in (Role.VARIANT, Role.RULES, Role.REGIONS)
    return value is not None and role_of(key) not in (Role.PUZZLE, Role.OTHER)


def _is_record(value: Value) -> bool:
    if isinstance(value, Node):
        is_nested = bool(value.items) and isinstance(value.items[0], Node)
        return not value.closer and (bool(value.keys) or is_nested)
    return isinstance(value, str) and len(value) > 30


def _unquoted(token: str) -> str:
    if "\\" not in token:
        return token[1:-1]
    try:
        return str(json.loads(f'"{token[1:-1]}"', strict=False))
    except ValueError:
        return token[1:-1]


def as_value(value: object, line: int, depth: int = 1) -> Value:
    """The inverse of `as_data`. Raises RecursionError past the limit of nesting."""
    if value is None or isinstance(value, str | bool):
        return value
    if not isinstance(value, list | dict):
        return value.decode(errors="replace") if isinstance(value, bytes) else str(value)
    if depth > MAX_NESTING:
        raise RecursionError
    items = value.values() if isinstance(value, dict) else value
    return Node(
        line,
        [item if type(item) is str else as_value(item, line, depth + 1) for item in items],
        [line] * len(value),
        dict(enumerate(value)) if isinstance(value, dict) else {},
    )


def as_data(value: Value) -> object:
    """The value as `json.loads` gives it, with whole numbers as numbers."""
    if isinstance(value, Node):
        items = list(map(as_data, value.items))
        return {k: items[n] for n, k in value.keys.items() if n < len(items)} or items
    number = isinstance(value, str) and re.fullmatch(r"(0|-?[1-9][0-9]{0,8})(?:\.0+)?", value)
    return int(number[1]) if number else value
