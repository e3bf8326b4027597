"""The named formats that fit on a line or in a field. Each answers None for text of another."""

from collections.abc import Callable

from pipeline.formats.apps.andoku import find_andoku
from pipeline.formats.apps.hodoku import find_hodoku
from pipeline.formats.apps.sudokuwiki import find_sudokuwiki
from pipeline.formats.apps.sukaku import find_sukaku
from pipeline.formats.apps.unread import find_unread
from pipeline.formats.entry import Find
from pipeline.formats.jsudoku import find_jsudoku
from pipeline.formats.links.finding import find_links
from pipeline.formats.links.parameters import find_in_parameters
from pipeline.formats.solo import find_solo_id

# With each, a character that its text must have, or the empty string.
_FORMATS: tuple[tuple[str, Callable[[str, int], Find | None]], ...] = (
    (":", find_jsudoku),
    ("", find_hodoku),
    ("", find_solo_id),
    ("|", find_andoku),
    ("", find_sudokuwiki),
    ("", find_sukaku),
    ("", find_unread),
    ("/", find_in_parameters),
)


def find_named(text: str, line: int) -> list[Find]:
    if links := find_links(text, line):
        return links
    for sign, find in _FORMATS:
        if sign in text and (found := find(text, line)):
            return [found]
    return []
