"""The choices that every page of a document shares."""

from dataclasses import dataclass

from pipeline.pages import kdp
from pipeline.pages.canvas.surface import Pen, Type
from pipeline.pages.type.metrics import Typeface

DARK_GREY = 0.3
LARGE_PRINT_SIZE = 16


@dataclass(frozen=True)
class Style:
    typeface: Typeface
    large_print: bool = False
    for_kdp: bool = False
    show_ids: bool = True
    bound: bool = False
    """For a book, whose pages of rules spare the others the usual ones."""

    @property
    def text_size(self) -> float:
        return LARGE_PRINT_SIZE if self.large_print else 10

    @property
    def smallest_type(self) -> float:
        return kdp.SMALLEST_TYPE if self.for_kdp else 4

    @property
    def thin_line_grey(self) -> float:
        """A press screens grey into dots, which frays a thin line."""
        return 0 if self.bound or self.for_kdp or self.large_print else 0.35

    def regular(self, size: float) -> Type:
        return Type(self.typeface.regular, max(size, self.smallest_type))

    def bold(self, size: float) -> Type:
        return Type(self.typeface.bold, max(size, self.smallest_type))

    def quiet(self, size: float) -> Type:
        """Text that should not compete with a puzzle. Large print keeps its full contrast."""
        return self.regular(size)._replace(grey=0 if self.large_print else DARK_GREY)

    def pen(self, width: float, grey: float = 0) -> Pen:
        return Pen(max(width, kdp.THINNEST_LINE if self.for_kdp else 0.35), grey)
