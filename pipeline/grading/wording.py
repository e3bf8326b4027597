"""Puts the rater's moves in words that a person can check against the grid."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from pipeline.kernel.moves import Argument, Cause, DeadlyForm, Inference, Move
from pipeline.sudoku.variant import Variant
from pipeline.text.series import series


class Wording:
    """Names the cells, units and symbols of one variant, and gives the reasons for moves.

    The table of techniques says which method gives the reason for each technique.
    """

    def __init__(self, variant: Variant, labels: Sequence[str]) -> None:
        self.variant = variant
        self.labels = labels

    def outcome(self, move: Move) -> str:
        """What the move does, such as `Remove 5 from r1c2 and r1c3`."""
        if move.placements:
            ((cell, symbol),) = move.placements
            return f"Place {self.labels[symbol]} in {self.cells([cell])}"
        struck: dict[int, list[int]] = {}
        for cell, symbol in sorted(move.strikes):
            struck.setdefault(symbol, []).append(cell)
        masks: dict[tuple[int, ...], int] = {}
        for symbol, cells in sorted(struck.items()):
            masks[tuple(cells)] = masks.get(tuple(cells), 0) | 1 << symbol
        parts = (f"{self.symbols(mask)} from {self.cells(at)}" for at, mask in masks.items())
        return f"Remove {'; '.join(parts)}"

    def cells(self, cells: Iterable[int], conjunction: str = "and") -> str:
        return series(map(self.variant.cell_name, cells), conjunction)

    def symbols(self, mask: int, conjunction: str = "and") -> str:
        return series((x for i, x in enumerate(self.labels) if mask >> i & 1), conjunction)

    def ranges(self, mask: int) -> str:
        """The symbols of a mask with runs shortened, such as `1 to 4, 6 or 7`."""
        parts: list[str] = []
        for is_in, run in groupby(range(len(self.labels)), lambda symbol: mask >> symbol & 1):
            if is_in:
                labels = [self.labels[symbol] for symbol in run]
                parts += [f"{labels[0]} to {labels[-1]}"] if labels[2:] else labels
        return series(parts, "or")

    def units(self, *units: int) -> str:
        return series(self.variant.units[unit].name for unit in units)

    def mark(self, number: int) -> str:
        return self.variant.marks[number].name(self.variant.board)

    def last_cell(self, move: Move) -> str:
        return f"It is the last open cell of {self.units(*move.units)}."

    def hidden_single(self, move: Move) -> str:
        symbol = self.labels[move.placements[0][1]]
        return f"It is the only place left for {symbol} in {self.units(*move.units)}."

    def naked_single(self, move: Move) -> str:
        return "No other symbol can go there."

    def lock(self, move: Move) -> str:
        base, cover, *beside = map(self.units, move.units)
        symbol = self.symbols(move.symbols)
        lock = (
            f"The only places for {symbol} in {base} are {self.cells(move.cells)}, "
            f"so it goes nowhere else in {cover}."
        )
        return lock + "".join(f" That leaves it one place in {unit}." for unit in beside)

    def hidden_set(self, move: Move) -> str:
        reason = (
            f"The only places for {self.symbols(move.symbols)} in {self.units(*move.units)} are "
            f"{self.cells(move.cells)}, so those cells hold nothing else."
        )
        placed = (self.labels[symbol] for _, symbol in move.placements)
        return reason + "".join(f" That leaves one place for {symbol}." for symbol in placed)

    def naked_set(self, move: Move) -> str:
        return (
            f"Between them, {self.cells(move.cells)} must hold {self.symbols(move.symbols)}, "
            f"so no other cell of {self.units(*move.units)} can."
        )

    def fish(self, move: Move) -> str:
        size, symbol = len(move.units) // 2, self.symbols(move.symbols)
        return (
            f"All places for {symbol} in {self.units(*move.units[:size])} lie in "
            f"{self.units(*move.units[size:])}, so it goes nowhere else in those."
        )

    def wing(self, move: Move) -> str:
        *wings, pivot = move.cells
        shared = self.symbols(move.helper_symbols)
        ends = move.cells if move.symbols & move.helper_symbols else wings
        return (
            f"Cell {self.cells([pivot])} is {self.symbols(move.symbols, 'or')}, and each of "
            f"{self.symbols(move.symbols & ~move.helper_symbols)} would leave only {shared} in "
            f"one of {self.cells(wings)}. So {self.cells(ends, 'or')} is {shared}, "
            f"and no cell that sees {'both' if ends is wings else 'all three'} can be."
        )

    def unique_loop(self, move: Move) -> str:
        pair = self.symbols(move.symbols)
        return (
            f"If {self.cells(sorted(move.cells))} held only {pair}, the two could be exchanged "
            f"for a second solution. So {self.cells(sorted(move.guards), 'or')} holds "
            f"another symbol.{self._use_of_guards(move)}"
        )

    def bug(self, move: Move) -> str:
        extras = series((self._claim(link) for link in move.chains[0]), "or")
        return (
            "With two candidates in every open cell and two places for every missing symbol in "
            f"each unit, a grid never has exactly one solution. So {extras}."
            f"{self._use_of_guards(move)}"
        )

    def _use_of_guards(self, move: Move) -> str:
        """What follows from the guards: the cells whose extra candidates avert a deadly pattern."""
        if move.form == DeadlyForm.ONE_GUARD:
            return ""
        symbols = self.symbols(move.helper_symbols)
        if move.form == DeadlyForm.ONE_EXTRA:
            return f" Thus one of them is {symbols}, and no cell that sees them all can be."
        unit = self.units(*move.units)
        if move.form == DeadlyForm.LOCKED_GUARDS:
            return f" The other one is {symbols}, which has no further place in {unit}."
        helpers = self.cells(move.helper_cells)
        if move.form == DeadlyForm.NAKED_SET:
            return f" Whichever cell that is, it and {helpers} use up {symbols} in {unit}."
        return f" That leaves just the other one, with {helpers}, to hold {symbols} in {unit}."

    def aligned_exclusion(self, move: Move) -> str:
        return (
            f"Every way to fill {self.cells(move.cells)} that uses such a candidate repeats a "
            f"symbol in a unit or leaves none for {self.cells(move.helper_cells, 'or')}."
        )

    def _claim(self, link: Inference) -> str:
        verb = "is" if link.holds else "is not"
        return f"{self.cells([link.cell])} {verb} {self.labels[link.symbol]}"

    def _grounds(self, link: Inference) -> str:
        if link.inner:
            return f"by {link.pattern}"
        if link.cause == Cause.PATTERN:
            return f"by {link.pattern} in {self.cells(link.pattern_cells)}"
        if link.cause == Cause.CELL:
            return "its last candidate" if link.holds else "as it holds another symbol"
        unit, symbol = self.units(link.cause), self.labels[link.symbol]
        if link.holds:
            return f"the last place for {symbol} in {unit}"
        return f"as {unit} has its {symbol}"

    def _links(self, chain: list[Inference]) -> list[str]:
        assumed, *links = chain
        lines, shown = [f"Suppose {self._claim(assumed)}" + (":" if links else ".")], None
        for link in links:
            line = f"  then {self._claim(link)}, {self._grounds(link)}"
            if not link.inner:
                lines.append(line)
            elif link.inner == shown:
                lines.append(f"{line}, as just shown")
            else:
                lines += [f"{line}:", *(f"    | {each}" for each in self._inner(link.inner))]
            shown = link.inner
        return lines

    def _inner(self, move: Move) -> list[str]:
        """The lines of a chain within a chain. It takes the outer chain's findings as given."""
        if move.form:
            return self.argument(move).splitlines()
        first, *_, last = move.chains[0]
        return (self.cycle if first.holds == last.holds else self.chain)(move).splitlines()

    def chain(self, move: Move) -> str:
        return "\n".join([*self._links(move.chains[0]), "That contradicts the assumption."])

    def cycle(self, move: Move) -> str:
        links = move.chains[0][:-1]
        first, second = (
            series(self._claim(link._replace(holds=True)) for link in links if link.holds == half)
            for half in (True, False)
        )
        ending = (
            f"The chain closes, so either {first}, or else {second}. "
            "Either way each removed candidate sees its symbol."
        )
        return "\n".join([*self._links(move.chains[0]), ending])

    def argument(self, move: Move) -> str:
        """The reason for forcing chains: each case in turn, or a contradiction."""
        lines = [line for chain in move.chains for line in self._links(chain)]
        assumed, last = move.chains[0][0], move.chains[0][-1]
        if move.form == Argument.CONTRADICTION:
            earlier = self._claim(last._replace(holds=not last.holds))
            return "\n".join([*lines, f"But {earlier}, so the assumption is wrong."])
        if move.form == Argument.EACH_CANDIDATE:
            cases = f"each candidate of {self.cells([assumed.cell])}"
        elif move.form == Argument.EACH_PLACE:
            cases = f"each place for {self.labels[assumed.symbol]} in {self.units(*move.units)}"
        else:
            cases = f"both an assumption about {self.cells([assumed.cell])} and its opposite"
        return "\n".join([f"This follows from {cases}.", *lines])
