"""What belongs together in plain text, which has no brackets to say so.

A map of regions belongs to the puzzle before it, or else to the one after. A grid that is headed
as a solution or a game in progress, or that shows candidates, belongs to the one before it if it
has that one's clues. A setting holds for the puzzles that follow it. One that stands right under
a puzzle, where none has come before, or that no puzzle follows, is about the last.
"""

from collections.abc import Iterable, Iterator

from pipeline.errors import RequestError
from pipeline.formats.entry import Draft, Find, Unreadable
from pipeline.formats.plain.cells import goes_on_from, is_finished, is_map
from pipeline.formats.plain.field import find_in_field
from pipeline.formats.plain.remarks import Item, Remark
from pipeline.formats.records.names import Role, plain_name, role_of
from pipeline.formats.records.record import with_state
from pipeline.formats.records.statements import heeding

_PLAYED = "It has every clue of the grid before it, and may be a game of that one."
_MOST_WAITING = 100  # Remarks of different names between two puzzles.
_DRAWN_LINES = 9  # Grids that start so far apart are drawn ones, as Simple Sudoku's are.


def joined(items: Iterable[Item]) -> Iterator[Find]:
    passage = _Passage()
    held = passage.held
    try:
        for item in items:
            # The quick way through a file of nothing but lines.
            if (
                passage.is_calm
                and type(item) is Draft
                and item.line - held[0].line < _DRAWN_LINES
                and ("." in item.labels or not is_map(item.labels))
            ):
                yield held[0]
                held[0] = item
            else:
                yield from passage.take(item)
    except RequestError:
        yield from held  # What was read before the file broke off still gets its answer.
        raise
    yield from passage.end()


class _Passage:
    def __init__(self) -> None:
        self.held: list[Find] = []
        """The last puzzle, and perhaps a grid that goes on from it."""
        self.is_calm = False
        self._settings: dict[str, Remark] = {}
        self._waiting: list[Remark] = []
        self._map: Draft | None = None
        self._heading: Role | None = None

    def take(self, item: Item) -> list[Find]:
        """What is finished, now that this has come."""
        done = self._remark(item) if isinstance(item, Remark) else self._find(item)
        is_pending = self._settings or self._waiting or self._map or self._heading
        self.is_calm = len(self.held) == 1 and not is_pending
        return done

    def end(self) -> list[Find]:
        for remark in self._waiting:
            self._heed(remark)
        return [*self.held, *self._lone_map()]

    def _remark(self, remark: Remark) -> list[Find]:
        if not remark.value:
            self._heading = role_of(remark.name)
        elif remark.is_about_last and self.held and not self._settings:
            self._heed(remark)
        else:
            self._waiting = [*(r for r in self._waiting if r.name != remark.name), remark][
                -_MOST_WAITING:
            ]
        return []

    def _heed(self, remark: Remark) -> None:
        if not self.held:
            return
        if role_of(remark.name) != Role.STATE:
            self.held[-1] = heeding(self.held[-1], remark.name, remark.value)
            return
        unreadable = Unreadable(
            remark.line, f"`{remark.name}` holds no grid. Correct or remove it."
        )
        state = find_in_field(remark.value, remark.line) or unreadable
        self.held[-1] = with_state(self.held[-1], state)

    def _find(self, find: Find) -> list[Find]:
        heading, self._heading = self._heading, None
        if isinstance(find, Draft) and is_map(find.labels):
            return self._take_map(find)
        if isinstance(find, Draft) and self._goes_on(find, is_headed=bool(heading)):
            if not heading:
                is_played = not is_finished(find.labels) and not self._repeats(find)
                self.held.append(self._under_settings(find.noting(_PLAYED) if is_played else find))
            elif heading == Role.STATE or not is_finished(find.labels):
                self.held[:] = [with_state(self.held[0], find)]
            return []
        done = self.held[:]
        self.held[:] = [self._under_settings(find)]
        return done

    def _goes_on(self, draft: Draft, is_headed: bool) -> bool:
        last = self.held[-1] if self.held else None
        if not isinstance(last, Draft) or last.candidates:
            return False
        is_apart = draft.line - last.line >= _DRAWN_LINES and len(self.held) == 1
        return (is_headed or is_apart) and goes_on_from(draft.labels, last.labels)

    def _repeats(self, draft: Draft) -> bool:
        return any(isinstance(find, Draft) and find.labels == draft.labels for find in self.held)

    def _take_map(self, regions: Draft) -> list[Find]:
        last = self.held[-1] if self.held else None
        if isinstance(last, Draft) and not last.regions and not self._map:
            self.held[-1] = last._replace(regions=regions.labels)
            return []
        # A map after a puzzle that could not be read is that one's.
        lone, self._map = self._lone_map(), None if isinstance(last, Unreadable) else regions
        done = [*self.held, *lone]
        self.held.clear()
        return done

    def _lone_map(self) -> list[Find]:
        cause = "This is a map of regions, and no puzzle goes with it. Put its clues before it."
        return [Unreadable(self._map.line, cause)] if self._map else []

    def _under_settings(self, find: Find) -> Find:
        titles = [remark for remark in self._waiting if role_of(remark.name) == Role.OTHER]
        self._settings |= {plain_name(r.name): r for r in self._waiting if r not in titles}
        for remark in (*self._settings.values(), *titles):
            find = heeding(find, remark.name, remark.value)
        if self._map and isinstance(find, Draft):
            find = find._replace(regions=find.regions or self._map.labels)
        self._waiting, self._map = [], None
        return find
