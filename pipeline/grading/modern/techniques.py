"""The modern ladder's table. Ratings are on Explainer's scale: a technique that it has keeps its
rating, and each of the others is put beside those of like difficulty."""

from pipeline.grading.modern import reasons
from pipeline.grading.techniques import EXPLAINER, Technique


def _finned(name: str, rating: float, size: int, fish: str) -> Technique:
    statement = (
        f"{fish} but for some further places, its fins, still takes its symbol from the cells "
        "that see every fin."
    )
    return Technique(name, rating, "finned-fish", reasons.finned_fish, statement, size)


# fmt: off
OWN = (
    Technique("remote-pair", 4.0, "remote-pair", reasons.remote_pair,
              "Along a chain of cells with the same two candidates the two alternate, so both "
              "leave every cell that sees two of them an odd number of steps apart."),
    Technique("skyscraper", 4.0, "skyscraper", reasons.two_links,
              "Two parallel lines have two places each for a symbol, and one end of each is in "
              "line, so the symbol leaves every cell that sees both other ends."),
    Technique("two-string-kite", 4.1, "kite", reasons.two_links,
              "A row and a column have two places each for a symbol, and one end of each is in "
              "the same box, so the symbol leaves every cell that sees both other ends."),
    Technique("empty-rectangle", 4.2, "empty-rectangle", reasons.empty_rectangle,
              "A symbol's places in a box lie on one row and one column. A line with two places "
              "for it, one on that row, takes it from the cell of that column that is in line "
              "with the other."),
    Technique("w-wing", 4.2, "w-wing", reasons.w_wing,
              "Two cells xz each see one of a unit's two places for x, so z leaves every cell "
              "that sees them both."),
    Technique("hidden-rectangle", 4.8, "hidden-rectangle", reasons.hidden_rectangle,
              "One corner of a unique rectangle is xy, and both lines through the far corner have "
              "x only in the rectangle, so the far corner is not y."),
    _finned("finned-x-wing", 4.9, 2, "An X-wing"),
    _finned("finned-swordfish", 5.2, 3, "A swordfish"),
    _finned("finned-jellyfish", 5.5, 4, "A jellyfish"),
    Technique("sue-de-coq", 5.8, "sue-de-coq", reasons.sue_de_coq,
              "Cells where a line crosses a box, with some more of each, have no candidate to "
              "spare, so the line's symbols leave the rest of the line, and the box's the rest "
              "of the box."),
    Technique("simple-colouring", 6.0, "colouring", reasons.colouring,
              "Where units have two places for a symbol, those take two colours, of which one "
              "holds. So it leaves a cell that sees both, or a colour that comes twice in a unit."),
    Technique("xy-chain", 6.7, "xy-chain", reasons.xy_chain,
              "In a chain of cells with two candidates, the last is z if the first is not, so z "
              "leaves every cell that sees both."),
    Technique("als-xz", 7.4, "als-xz", reasons.als_xz,
              "Two sets of cells have one candidate to spare each, and only one of them can hold "
              "x, so z leaves every cell that sees all its places in both."),
)
# fmt: on

NEED_UNIQUENESS = ("bug", "unique-rectangle", "hidden-rectangle", "unique-loop")

_BY_NAME = {technique.name: technique for technique in (*EXPLAINER, *OWN)}

# Players take these further than Explainer does, or put them another way.
_RECAST = (
    *(t._replace(finder="whole-naked-set") for t in EXPLAINER if t.finder == "naked-set"),
    _BY_NAME["unique-rectangle"]._replace(
        finder="unique-rectangle", reason=reasons.unique_rectangle
    ),
    _BY_NAME["x-chain"]._replace(
        finder="x-chain",
        reason=reasons.x_chain,
        statement="In a chain of units with two places for a symbol, the last place holds it if "
        "the first does not, so it leaves every cell that sees both.",
    ),
)
_BY_NAME |= {technique.name: technique for technique in _RECAST}

# Explainer's cycles and mixed chains are HoDoKu's nice loops.
# fmt: off
_HODOKU = (
    "last-cell", "naked-single", "hidden-single-box", "hidden-single-line", "pointing", "claiming",
    "naked-pair", "naked-triple", "hidden-pair", "hidden-triple", "naked-quad", "hidden-quad",
    "x-wing", "swordfish", "jellyfish", "remote-pair", "bug",
    "skyscraper", "two-string-kite", "empty-rectangle", "w-wing", "xy-wing", "xyz-wing",
    "unique-rectangle", "hidden-rectangle",
    "finned-x-wing", "finned-swordfish", "finned-jellyfish",
    "sue-de-coq", "simple-colouring", "x-chain", "xy-chain",
    "x-cycle", "y-cycle", "mixed-cycle", "mixed-chain", "als-xz",
)
# fmt: on

# Explainer's others come last, so that this ladder finishes what that one does. A direct technique
# is only one of the above and then a single.
MODERN = (
    *(_BY_NAME[name] for name in _HODOKU),
    *(t for t in EXPLAINER if t.name not in _HODOKU and not t.finder.startswith("direct-")),
)
