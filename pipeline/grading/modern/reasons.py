"""The sentences that explain each modern technique's steps. kernel/src/modern/ finds them."""

from collections.abc import Iterator
from enum import IntEnum

from pipeline.grading.wording import Wording
from pipeline.kernel.moves import DeadlyForm, Inference, Move

_CROSSED_GUARDS = 6  # The form of a unique rectangle of type 6.


class Finned(IntEnum):
    """The special forms of a finned fish, as the kernel numbers them."""

    SASHIMI = 1
    SIAMESE = 2


class Colouring(IntEnum):
    """The forms of simple colouring, as the kernel numbers them."""

    TRAP = 1
    WRAP = 2


def _name(words: Wording, link: Inference) -> str:
    return words.cells(link.pattern_cells or [link.cell], "or")


def _ends(words: Wording, chain: list[Inference]) -> str:
    ends, symbol = words.cells([chain[0].cell, chain[-1].cell], "or"), words.labels[chain[0].symbol]
    return f"So {ends} is {symbol}, and no cell that sees both can be."


def _by_pairs(chain: list[Inference]) -> Iterator[tuple[Inference, Inference]]:
    """The two ends of each strong link in an alternating chain."""
    return zip(chain[::2], chain[1::2], strict=True)


def two_links(words: Wording, move: Move) -> str:
    """The reason for a skyscraper or a kite. A dual kite has two chains, and a line for each."""

    def reason(chain: list[Inference]) -> str:
        tip, base, other_base, other_tip = (_name(words, link) for link in chain)
        line, joint, other_line = (words.units(link.cause) for link in chain[1:])
        return (
            f"In {line}, {words.labels[chain[0].symbol]} goes in {tip} or {base}; in {other_line}, "
            f"in {other_tip} or {other_base}. It cannot be in both {base} and {other_base}, which "
            f"share {joint}. {_ends(words, chain)}"
        )

    return "\n".join(map(reason, move.chains))


def empty_rectangle(words: Wording, move: Move) -> str:
    """The reason for an empty rectangle. A dual one has two chains, and a line for each."""
    symbol = words.symbols(move.symbols)

    def reason(number: int) -> str:
        far, near, _, arm = (_name(words, link) for link in move.chains[number])
        link_line, line, box, other_line = map(words.units, move.units[4 * number :][:4])
        return (
            f"In {box}, {symbol} lies on {line} or {other_line}. In {link_line}, it goes in {far} "
            f"or {near}, and {near} would push the box's {symbol} into {arm}, on {other_line}. "
            f"Either way, the cell of {other_line} in line with {far} is not {symbol}."
        )

    return "\n".join(map(reason, range(len(move.chains))))


def w_wing(words: Wording, move: Move) -> str:
    linked = words.symbols(move.symbols & ~move.helper_symbols)
    return (
        f"Cells {words.cells(move.cells)} are each {words.symbols(move.symbols, 'or')}. If both "
        f"were {linked}, {words.units(*move.units)} would lose its only places for it, "
        f"{words.cells(move.helper_cells)}. {_ends(words, move.chains[0])}"
    )


def remote_pair(words: Wording, move: Move) -> str:
    return (
        f"Cells {words.cells(move.cells)} are each {words.symbols(move.symbols, 'or')}, and each "
        f"sees the next. So {words.cells(move.cells[::2])} hold one of the two, and "
        f"{words.cells(move.cells[1::2])} the other. A cell that sees one of each can be neither."
    )


def x_chain(words: Wording, move: Move) -> str:
    if not move.symbols:  # Explainer's search for chains also finds X-chains, in its own form.
        return words.chain(move)
    chain, symbol = move.chains[0], words.symbols(move.symbols)
    lines = (
        f"{'  so' if number else 'If'} {_name(words, start)} is not {symbol}, "
        f"{'and ' if number else ''}{words.units(end.cause)} has it in {_name(words, end)}"
        for number, (start, end) in enumerate(_by_pairs(chain))
    )
    return ",\n".join(lines) + f".\n{_ends(words, chain)}"


def xy_chain(words: Wording, move: Move) -> str:
    chain = move.chains[0]
    first, *others = (
        f"{_name(words, end)} is not {words.labels[start.symbol]} but {words.labels[end.symbol]}"
        for start, end in _by_pairs(chain)
    )
    lines = [f"Each of these cells has two candidates, and sees the next. If {first}"]
    return ",\n  then ".join([*lines, *others]) + f".\n{_ends(words, chain)}"


def colouring(words: Wording, move: Move) -> str:
    symbol = words.symbols(move.symbols)
    colours = (
        f"Wherever a unit has two places for {symbol}, give them opposite colours. Then {symbol} "
        f"is either in {words.cells(sorted(move.cells))}, or in "
        f"{words.cells(sorted(move.helper_cells))}."
    )
    if move.form == Colouring.TRAP:
        return f"{colours} A cell that sees both colours cannot be {symbol}."
    return (
        f"{colours} But {words.cells(sorted(move.guards))} share {words.units(*move.units)}, so "
        "the first colour is wrong."
    )


def finned_fish(words: Wording, move: Move) -> str:
    size, symbol = len(move.units) // 2, words.symbols(move.symbols)
    bases, covers = move.units[:size], move.units[size:]

    def reason(covers: list[int]) -> str:
        covered = {cell for unit in covers for cell in words.variant.units[unit].cells}
        fins = sorted(set(move.cells) - covered)
        the_fins, a_fin, all_fins = (
            ("the fins", "a fin", "every fin") if fins[1:] else ("the fin",) * 3
        )
        return (
            f"All places for {symbol} in {words.units(*bases)} lie in {words.units(*covers)}, but "
            f"for {the_fins} {words.cells(fins)}. Either {a_fin} is {symbol}, or the fish takes "
            f"{symbol} from the rest of those lines. So it leaves their cells that see {all_fins}."
        )

    if move.form == Finned.SIAMESE:
        return "\n".join(reason(sorted([*covers[:-2], last])) for last in covers[-2:])
    if move.form == Finned.SASHIMI:
        return f"{reason(covers)} The fish is sashimi."
    return reason(covers)


def _exchange(words: Wording, move: Move) -> str:
    return f"{words.symbols(move.symbols)} could be exchanged there for a second solution."


def unique_rectangle(words: Wording, move: Move) -> str:
    if move.form in list(DeadlyForm):
        return words.unique_loop(move)
    assert move.form == _CROSSED_GUARDS
    locked, other = map(words.symbols, (move.helper_symbols, move.symbols & ~move.helper_symbols))
    pair_cells = sorted(set(move.cells) - set(move.guards))
    return (
        f"In {words.units(*sorted(move.units))}, {locked} goes only in "
        f"{words.cells(sorted(move.cells))}. If it were in {words.cells(sorted(move.guards), 'or')}"
        f", it would be in both, {words.cells(pair_cells)} would be {other}, and "
        f"{_exchange(words, move)}"
    )


def hidden_rectangle(words: Wording, move: Move) -> str:
    near, far = words.cells(move.cells[:1]), words.cells(move.cells[3:])
    locked, other = map(words.symbols, (move.helper_symbols, move.symbols & ~move.helper_symbols))
    return (
        f"Cell {near} is {words.symbols(move.symbols, 'or')}, and in {words.units(*move.units)}, "
        f"{locked} goes only in the rectangle from {near} to {far}. If {far} were {other}, then "
        f"{words.cells(sorted(move.cells[1:3]))} would be {locked}, {near} would be {other}, and "
        f"{_exchange(words, move)}"
    )


def sue_de_coq(words: Wording, move: Move) -> str:
    line, box = map(words.units, move.units)
    in_line = [cell for cell in move.cells if cell not in move.guards]
    # A symbol that only the crossing has leaves both units, but fills just one cell.
    in_both = move.symbols & move.helper_symbols & move.options[0]
    shares = {
        f"in {line}": move.symbols & ~in_both,
        f"in {box}": move.helper_symbols & ~in_both,
        "where they cross": in_both,
    }
    room = "; ".join(f"{words.symbols(mask)} {where}" for where, mask in shares.items() if mask)
    return (
        f"Take {words.cells(move.guards)}, where {line} crosses {box}, with "
        f"{words.cells(in_line)} in {line} and {words.cells(move.helper_cells)} in {box}. These "
        f"{len(move.cells) + len(move.helper_cells)} cells can hold only one each of {room}. "
        "They need every one of those, so the rest of each unit loses them."
    )


def als_xz(words: Wording, move: Move) -> str:
    x = words.labels[move.chains[0][1].symbol]
    z = words.symbols(sum(1 << chain[0].symbol for chain in move.chains))
    sets = (
        f"Two sets have one candidate to spare: {words.cells(move.cells)} with "
        f"{words.symbols(move.symbols)}; {words.cells(move.helper_cells)} with "
        f"{words.symbols(move.helper_symbols)}. Every {x} in one sees every {x} in the other"
    )
    if move.form == 1:
        return (
            f"{sets}, so one set lacks {x} and holds all its other candidates, among them {z}. "
            f"No cell that sees all the places for {'one of those' if move.chains[1:] else z} "
            "in both sets can have it."
        )
    return (
        f"{sets}, and the same goes for {z}. So one set holds {x}, the other holds {z}, and each "
        "holds all its other candidates. No cell that sees all the places for one of these can "
        "have it."
    )
