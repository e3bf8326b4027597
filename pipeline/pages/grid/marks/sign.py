"""A greater-than sign, which points at the smaller cell."""

from collections.abc import Sequence

from pipeline.pages.canvas.surface import WHITE, Frame, Surface
from pipeline.pages.grid.marks.edge import EdgeDrawing, Spot
from pipeline.pages.grid.shapes import chevron, moved
from pipeline.sudoku.marks import Less


class SignDrawing(EdgeDrawing):
    kind, plural = Less, "signs"
    rule = "A sign such as < between two cells points at the smaller {noun}."
    tips = (
        "Follow a chain of signs: no sign points away from {lowest}, and none points at {highest}.",
    )
    objection = "its sign would then not point at the smaller {noun}"

    def draw_at(self, surface: Surface, spots: Sequence[Spot], frame: Frame) -> None:
        depth, spread = self.radius * 1.05, self.radius * 0.68
        signs = [chevron(moved(at, way, depth / 2), way, depth, spread) for at, way in spots]
        surface.circles([spot.middle for spot in spots], self.radius, frame, fill=WHITE)
        surface.paths(signs, self.style.pen(self.size / 8), frame)
