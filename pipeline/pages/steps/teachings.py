"""What a lesson says of each technique. One text may serve a family."""

from typing import NamedTuple

from pipeline.pages.words import phrase


class Teaching(NamedTuple):
    title: str
    text: str


_HIDDEN_SINGLE = Teaching(
    phrase("Hidden single"),
    phrase(
        "Every row, column and box needs each number once. When a number has only one place left "
        "in one of them, it goes there."
    ),
)
_POINTING = Teaching(
    phrase("Pointing"),
    phrase(
        "When all the places for a number in a box lie in one row or column, the number cannot "
        "go anywhere else in that row or column."
    ),
)
_CLAIMING = Teaching(
    phrase("Claiming"),
    phrase(
        "When all the places for a number in a row or column lie in one box, the number cannot "
        "go anywhere else in that box."
    ),
)
_NAKED_SET = phrase(
    "When {size} cells of a row, column or box have only {size} candidates between them, they use "
    "up those numbers. No other cell there can hold any of them."
)
_HIDDEN_SET = phrase(
    "When {size} numbers have only the same {size} places in a row, column or box, they fill "
    "those cells. All other candidates there can be removed."
)
_FISH = phrase(
    "When the places for a number in {size} rows all lie in {size} columns, those rows supply the "
    "number to those columns, so it can be removed from their other cells. Rows and columns can "
    "swap roles."
)
_FINNED_FISH = phrase(
    "The places for a number in {size} rows lie in {size} columns, or the other way round, except "
    "for a few more: the fin. Either the fin holds the number or the pattern does, so it can be "
    "removed from the cells that both would rule out."
)
_DEADLY = phrase(
    "If these cells held only the same two numbers, the two could be swapped and the puzzle would "
    "have a second solution. So at least one of the extra candidates is true."
)
_EXCLUSION = Teaching(
    phrase("Aligned exclusion"),
    phrase(
        "List the ways to fill a few cells together, and drop each way that would leave nothing "
        "for a cell that sees them all. A candidate that is in none of the remaining ways can be "
        "removed."
    ),
)
_CYCLE = Teaching(
    phrase("Cycle"),
    phrase(
        "In a closed loop of strong and weak links, every second candidate is true. A number can "
        "be removed from any cell that sees it in both halves of the loop."
    ),
)
_CHAIN = phrase(
    "Suppose that a candidate is true, or that it is false, and follow the links from there. If "
    "that leads to a contradiction, the opposite holds."
)
_FORCING = Teaching(
    phrase("Forcing chains"),
    phrase(
        "Try each possibility in turn, and follow its links. Whatever follows from all of them is "
        "certain, and one that leads to a contradiction is ruled out."
    ),
)
_CAGE_SUMS = Teaching(
    phrase("Cage combinations"),
    phrase(
        "List the sets of different numbers that make a cage's sum and fit its cells. A number "
        "that is in none of them can be removed, and one that is in all of them must be in the "
        "cage."
    ),
)
_RULE_OF_SUMS = Teaching(
    phrase("Innies and outies"),
    phrase(
        "Every row, column and box adds up to {total}. Comparing that with the cages that cover "
        "it gives the sum of the cells that are left over inside, or that stick out."
    ),
)
_FURTHER_RULES = Teaching(
    phrase("Using the extra rules"),
    phrase(
        "Check each candidate against the puzzle's extra rules. One that would leave no way to "
        "keep them can be removed."
    ),
)

_BY_NAME = {
    "last-cell": Teaching(
        phrase("Last cell"),
        phrase("When a row, column or box has one empty cell left, its missing number goes there."),
    ),
    "naked-single": Teaching(
        phrase("Naked single"),
        phrase("When every number but one is ruled out for a cell, that number goes there."),
    ),
    "naked-pair": Teaching(phrase("Naked pair"), _NAKED_SET),
    "naked-triple": Teaching(phrase("Naked triple"), _NAKED_SET),
    "naked-quad": Teaching(phrase("Naked quad"), _NAKED_SET),
    "hidden-pair": Teaching(phrase("Hidden pair"), _HIDDEN_SET),
    "hidden-triple": Teaching(phrase("Hidden triple"), _HIDDEN_SET),
    "hidden-quad": Teaching(phrase("Hidden quad"), _HIDDEN_SET),
    "hidden-single-box": _HIDDEN_SINGLE,
    "hidden-single-line": _HIDDEN_SINGLE,
    "pointing": _POINTING,
    "claiming": _CLAIMING,
    "x-wing": Teaching(phrase("X-Wing"), _FISH),
    "swordfish": Teaching(phrase("Swordfish"), _FISH),
    "jellyfish": Teaching(phrase("Jellyfish"), _FISH),
    "finned-x-wing": Teaching(phrase("Finned X-Wing"), _FINNED_FISH),
    "finned-swordfish": Teaching(phrase("Finned Swordfish"), _FINNED_FISH),
    "finned-jellyfish": Teaching(phrase("Finned Jellyfish"), _FINNED_FISH),
    "xy-wing": Teaching(
        phrase("XY-Wing"),
        phrase(
            "A cell with two candidates sees two more such cells. Whichever number it takes, one "
            "of those two is left with the number that they share, so no cell that sees both can "
            "hold it."
        ),
    ),
    "xyz-wing": Teaching(
        phrase("XYZ-Wing"),
        phrase(
            "A cell with three candidates sees two cells that each have two of them. One of the "
            "three cells must hold the number that they all share, so no cell that sees all three "
            "can hold it."
        ),
    ),
    "w-wing": Teaching(
        phrase("W-Wing"),
        phrase(
            "Two cells have the same two candidates, and a strong link keeps one of those numbers "
            "out of at least one of them. So one of the two holds the other number, and no cell "
            "that sees both can hold it."
        ),
    ),
    "skyscraper": Teaching(
        phrase("Skyscraper"),
        phrase(
            "A number has two places in each of two rows, or of two columns, and one place of each "
            "lines up with the other. Those two cannot both be true, so one of the far ends is: "
            "no cell that sees both ends can hold the number."
        ),
    ),
    "two-string-kite": Teaching(
        phrase("Two-string kite"),
        phrase(
            "A number has two places in a row and two in a column, and one of each lies in the "
            "same box. Those two cannot both be true, so one of the far ends is: no cell that "
            "sees both ends can hold the number."
        ),
    ),
    "empty-rectangle": Teaching(
        phrase("Empty rectangle"),
        phrase(
            "In one box, the places for a number all lie in one row and one column. A candidate "
            "that would rule out one of these directly, and the other through a strong link, can "
            "be removed."
        ),
    ),
    "remote-pair": Teaching(
        phrase("Remote pair"),
        phrase(
            "Along a chain of cells with the same two candidates, the two numbers take turns. A "
            "cell that sees one cell of each kind can hold neither number."
        ),
    ),
    "simple-colouring": Teaching(
        phrase("Simple colouring"),
        phrase(
            "The strong links of one number split its candidates into two groups, one all true "
            "and the other all false. A candidate that sees both groups can be removed, and so "
            "can a whole group if two of its members see each other."
        ),
    ),
    "xy-chain": Teaching(
        phrase("XY-Chain"),
        phrase(
            "In a chain of cells with two candidates each, every cell forces the next. If the "
            "first does not hold the number at its end, the last does, so no cell that sees both "
            "can hold it."
        ),
    ),
    "sue-de-coq": Teaching(
        phrase("Sue de Coq"),
        phrase(
            "Cells where a box meets a row or column, with some more from each, have just as many "
            "candidates as there are cells, and none can be used twice. So all are used, and each "
            "can be removed from any cell that sees all its places."
        ),
    ),
    "als-xz": Teaching(
        phrase("Almost locked sets (ALS-XZ)"),
        phrase(
            "Two groups of cells each have one candidate more than they have cells, and share a "
            "number that only one of them can hold. The other group then needs all the rest of "
            "its numbers, so a second shared number lies in one of the two."
        ),
    ),
    "unique-rectangle": Teaching(phrase("Unique rectangle"), _DEADLY),
    "unique-loop": Teaching(phrase("Unique loop"), _DEADLY),
    "hidden-rectangle": Teaching(
        phrase("Hidden rectangle"),
        phrase(
            "Four cells share two candidates. If the crossed-out one were true, the strong links "
            "would fill all four with those two numbers, which could then be swapped for a second "
            "solution."
        ),
    ),
    "bug": Teaching(
        phrase("Bivalue universal grave (BUG)"),
        phrase(
            "A puzzle with one solution never comes down to two candidates in every empty cell "
            "and two places for every missing number. So at least one of the extra candidates is "
            "true."
        ),
    ),
    "x-chain": Teaching(phrase("X-Chain"), _CHAIN),
    "mixed-chain": Teaching(phrase("Chain"), _CHAIN),
    "nishio": Teaching(phrase("Nishio"), _CHAIN),
    "hidden-cage": _RULE_OF_SUMS,
}
# For the rest, the first of these that is a word of the name decides.
_BY_WORD = {
    "exclusion": _EXCLUSION,
    "cycle": _CYCLE,
    **dict.fromkeys(("chain", "chains"), _FORCING),
    **dict.fromkeys(("innie", "innies", "splitting"), _RULE_OF_SUMS),
    "cage": _CAGE_SUMS,
}


def teaching_of(technique: str) -> Teaching:
    """Its text may have the blanks `{size}`, of the pattern, and `{total}`, of a row."""
    words = technique.split("-")
    families = (teaching for word, teaching in _BY_WORD.items() if word in words)
    return _BY_NAME.get(technique.removeprefix("direct-")) or next(families, _FURTHER_RULES)
