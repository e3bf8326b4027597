"""Numbered lines, which can be taken together where a quoted field or a grid has several."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice

from pipeline.formats.finds import Find, Taken
from pipeline.text.decoding import MAX_LINE_CHARACTERS

_OPEN_QUOTE = re.compile(r'(?:^|[,;\t])"(?:[^"]|"")*+$')
_CLOSING_QUOTE = re.compile(r'(?:[^"]|"")*+"(?=[,;\t\n]|$)')
_LONGEST_FIELD = 60  # Lines. Past that, an opening quote was a stray one.


class Lookahead:
    def __init__(self, numbered: Iterable[tuple[int, str]]) -> None:
        self._lines = iter(numbered)
        self._ahead: deque[tuple[int, str]] = deque()

    def __iter__(self) -> Iterator[tuple[int, str]]:
        for numbered in self._lines:
            yield numbered
            while self._ahead:
                yield self._ahead.popleft()

    def following(self, count: int) -> list[str]:
        return list(islice(self._peek(), count))

    def take(
        self, text: str, line: int, taker: Callable[[Iterable[str], int], Taken | None]
    ) -> list[Find]:
        """The finds that `taker` makes from this line on.

        The lines that it uses are then skipped.
        """
        finds, count = taker(chain([text], self._peek()), line) or ([], 1)
        for _ in range(count - 1):
            self._ahead.popleft()
        return finds

    def with_quoted_lines(self, text: str) -> str:
        while text.count('"') % 2 and _OPEN_QUOTE.search(text) and len(text) < MAX_LINE_CHARACTERS:
            closing = _CLOSING_QUOTE.match("\n".join(self.following(_LONGEST_FIELD)))
            if not closing:
                break
            for _ in range(closing[0].count("\n") + 1):
                text += "\n" + self._ahead.popleft()[1]
        return text

    def _peek(self) -> Iterator[str]:
        yield from [text for _, text in self._ahead]
        for numbered in self._lines:
            self._ahead.append(numbered)
            yield numbered[1]
