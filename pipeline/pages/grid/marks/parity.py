"""Even cells as grey squares, and odd ones as grey circles."""

from collections.abc import Sequence
from random import Random

from pipeline.pages.canvas.surface import WHITE, Frame, Surface
from pipeline.pages.grid.marks.mark import MarkDrawing
from pipeline.pages.grid.shapes import square
from pipeline.sudoku.constraint import Values
from pipeline.sudoku.marks import Even, Mark, Odd
from pipeline.sudoku.variant import Variant

# Each shape is white first and then grey, a little smaller, so that it shows on a tinted cage.
_LAYERS = ((0.035, WHITE), (0, 0.78))
_SHOWN_IN_EXAMPLE = 0.25


class ParityDrawing(MarkDrawing):
    @classmethod
    def takes_shade(cls, tint: bool) -> bool:
        return True

    @classmethod
    def example(
        cls, variant: Variant, solution: Values, earlier: Sequence[Mark], chance: Random
    ) -> list[Mark]:
        marks = [cls.kind((cell,)) for cell in variant.board.cells]
        true = [mark for mark in marks if mark.can_hold([solution[mark.cells[0]]], variant.size)]
        return chance.sample(true, round(len(true) * _SHOWN_IN_EXAMPLE))


class EvenDrawing(ParityDrawing):
    kind = Even
    rule = "A grey square holds an even {noun}."
    tips = ("Once a row's squares use up its even {noun}s, all its other cells are odd.",)
    objection = "its grey square needs an even {noun}"

    def draw_under(self, surface: Surface, marks: Sequence[Mark], frame: Frame) -> None:
        middles = [self.middle(mark.cells[0]) for mark in self.own(marks)]
        for rim, grey in _LAYERS:
            surface.shade([square(middle, 0.37 + rim) for middle in middles], grey, frame)


class OddDrawing(ParityDrawing):
    kind = Odd
    rule = "A plain grey circle holds an odd {noun}."
    objection = "its grey circle needs an odd {noun}"

    def draw_under(self, surface: Surface, marks: Sequence[Mark], frame: Frame) -> None:
        middles = [self.middle(mark.cells[0]) for mark in self.own(marks)]
        for rim, grey in _LAYERS:
            surface.circles(middles, 0.42 + rim, frame, fill=grey)
