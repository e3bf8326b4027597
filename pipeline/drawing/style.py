"""The choices that every page of a document shares."""

from dataclasses import dataclass
from math import floor

from pipeline.drawing.canvas.surface import Pen, Type
from pipeline.drawing.printers import Printer
from pipeline.drawing.type.metrics import Typeface
from pipeline.drawing.words import ENGLISH, Words

DARK_GREY = 0.3
_LARGE_PRINT_SIZE = 16
_LARGE_PRINT_MARK = 12
_SMALLEST_PUZZLE_DIGIT = 10
_SMALLEST_SOLUTION_DIGIT = 6
_SMALLEST_MARK = 5


@dataclass(frozen=True)
class Style:
    typeface: Typeface
    large_print: bool = False
    printer: Printer | None = None
    show_ids: bool = True
    bound: bool = False
    """For a book, whose pages of rules spare the others the usual ones."""
    tint: bool = False
    """Cages are grey, each unlike its neighbours."""
    tint_boxes: bool = False
    """Every other box is grey, where grey means nothing else."""
    tint_clues: bool = False
    """Likewise the cells of clues."""
    bold_clues: bool = False
    thin_lines: float | None = None
    """The width of a grid's lines, if it is not to follow from the size of its cells."""
    thick_lines: float | None = None
    black: bool = False
    """No grey at all, as a newspaper needs. What must be shaded is a screen of black dots."""
    children: bool = False
    """Rules are in simple words."""
    mixed: bool = False
    """The document has several variants, so captions name them."""
    design: str = "plain"
    heading_typeface: Typeface | None = None
    words: Words = ENGLISH

    @property
    def text_size(self) -> float:
        return _LARGE_PRINT_SIZE if self.large_print else 12 if self.children else 10

    @property
    def smallest_type(self) -> float:
        return self.printer.smallest_type if self.printer else 4

    @property
    def smallest_mark(self) -> float:
        """For the type of a mark, such as a cage's sum."""
        return _LARGE_PRINT_MARK if self.large_print else max(self.smallest_type, _SMALLEST_MARK)

    def smallest_digit(self, solutions: bool) -> float:
        if self.large_print:
            return _LARGE_PRINT_SIZE
        least = _SMALLEST_SOLUTION_DIGIT if solutions else _SMALLEST_PUZZLE_DIGIT
        return max(self.smallest_type, least)

    @property
    def thin_line_grey(self) -> float:
        """A press screens grey into dots, which frays a thin line."""
        return 0 if self.bound or self.printer or self.large_print or self.black else 0.35

    def regular(self, size: float) -> Type:
        return Type(self.typeface.regular, max(size, self.smallest_type))

    def bold(self, size: float) -> Type:
        return Type(self.typeface.bold, max(size, self.smallest_type))

    def heading(self, size: float, bold: bool = True) -> Type:
        typeface = self.heading_typeface or self.typeface
        return Type(typeface.bold if bold else typeface.regular, max(size, self.smallest_type))

    def quiet(self, size: float) -> Type:
        """Text that should not compete with a puzzle. Large print keeps its full contrast."""
        return self.regular(size)._replace(grey=0 if self.large_print or self.black else DARK_GREY)

    def pen(self, width: float, grey: float = 0) -> Pen:
        least = self.printer.thinnest_line if self.printer else 0.5 if self.black else 0.35
        return Pen(max(width, least), grey)


def too_small(what: str, size: float, least: float, style: Style) -> str | None:
    """Such as `digits of 8.5 pt, and the least is 10 pt`, if that is so."""
    if size >= least:
        return None
    need = "large print needs" if style.large_print else "the least is"
    return f"{what} of {floor(size * 10) / 10} pt, and {need} {least:g} pt"
