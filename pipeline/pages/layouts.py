"""How many grids go on a page: the number asked for if it can be read, else a comfortable one."""

from collections.abc import Callable
from math import floor

from pipeline.errors import RequestError, option
from pipeline.pages.canvas.surface import Box
from pipeline.pages.sheet import Sheet
from pipeline.pages.style import LARGE_PRINT_SIZE, Style
from pipeline.sudoku.variant import Variant

PUZZLES_PER_PAGE = (6, 4, 2, 1)
_TIDY_SOLUTIONS_PER_PAGE = (12, 9, 6, 4, 2, 1)
_SMALLEST_PUZZLE_DIGIT = 10
_SMALLEST_SOLUTION_DIGIT = 6
_COMFORTABLE_SOLUTION_DIGIT = 8


def choose_sheet(
    variant: Variant,
    symbols: tuple[str, ...],
    body: Box,
    style: Style,
    per_page: int | None = None,
    *,
    solutions: bool,
) -> Sheet:
    """Without a number: the fullest page that is pleasant to use, or else one grid a page."""
    if per_page:
        return Sheet(variant, symbols, per_page, body, style, solutions=solutions)
    return _fullest(variant, symbols, body, style, solutions, _is_comfortable)


def check_legible(sheet: Sheet) -> None:
    if _is_legible(sheet):
        return
    grid, noun = sheet.grid, "solutions" if sheet.solutions else "puzzles"
    least = smallest_digit(sheet.style, sheet.solutions)
    need = "large print needs" if sheet.style.large_print else "the least is"
    fault = (
        f"digits of {floor(grid.digit_size * 10) / 10} pt, and {need} {least:g} pt"
        if grid.digit_size < least
        else "no room for the letters that mark their extra units"
    )
    best = _fullest(
        grid.variant, grid.symbols, sheet.body, sheet.style, sheet.solutions, _is_legible
    )
    key = "solutions_per_page" if sheet.solutions else "per_page"
    fewer = f"{option(key, best.per_page)}, or " if _is_legible(best) else ""
    raise RequestError(
        f"At {sheet.per_page} a page, {grid.variant.name} {noun} would have {fault}. "
        f"Use {fewer}a larger {option('paper')}."
    )


def smallest_digit(style: Style, solutions: bool) -> float:
    if style.large_print:
        return LARGE_PRINT_SIZE
    return max(
        style.smallest_type, _SMALLEST_SOLUTION_DIGIT if solutions else _SMALLEST_PUZZLE_DIGIT
    )


def _fullest(
    variant: Variant,
    symbols: tuple[str, ...],
    body: Box,
    style: Style,
    solutions: bool,
    will_do: Callable[[Sheet], bool],
) -> Sheet:
    for per_page in _TIDY_SOLUTIONS_PER_PAGE if solutions else PUZZLES_PER_PAGE:
        sheet = Sheet(variant, symbols, per_page, body, style, solutions=solutions)
        if will_do(sheet):
            break
    return sheet


def _is_legible(sheet: Sheet) -> bool:
    # A solution can be looked up without the letters of its extra units.
    marked = sheet.solutions or sheet.grid.tags_fit
    return marked and sheet.grid.digit_size >= smallest_digit(sheet.style, sheet.solutions)


def _is_comfortable(sheet: Sheet) -> bool:
    grid = sheet.grid
    if not (_is_legible(sheet) and grid.tags_fit):
        return False
    if sheet.solutions:
        return grid.digit_size >= _COMFORTABLE_SOLUTION_DIGIT
    # Room for a pencil: 9 mm cells up to 9x9, easing to 6 mm on big grids.
    cell = min(max(17, 230 / grid.variant.size), 25.5)
    return grid.cell >= cell * (1.5 if sheet.style.large_print else 1)
