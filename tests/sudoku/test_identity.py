"""Ids and fingerprints are stored in banks, so these values hold for every release."""

import hashlib
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pipeline import kernel
from pipeline.sudoku.board import values_of
from pipeline.sudoku.catalog import variant_named
from pipeline.sudoku.identity import puzzle_ids
from pipeline.sudoku.marks import Cage
from pipeline.sudoku.puzzle import Puzzle
from pipeline.sudoku.puzzles import Puzzles
from support.kernel import attempt, batch_of

NINE = ".54....2.3..4.....7..8..35..71..5..36..3.8..95..9..47..85..4..1.....3..6.6....89."
SMALL = "..4..4.1.1....12"
BOXES = "".join("123456789"[row // 3 * 3 + column // 3] for row in range(9) for column in range(9))


def identity(variant, puzzle, *own):
    puzzles = Puzzles.of(variant, [Puzzle(variant, puzzle, *own)])
    return puzzle_ids(puzzles)[0], kernel.fingerprints(puzzles)[0]


@pytest.mark.parametrize(
    ("name", "puzzle", "expected"),
    [
        ("4x4", SMALL, ("b4a9e6d73db16abaee209d7c38ba4666", "fd997313b4d1dfa4")),
        ("9x9", NINE, ("4eda46da322f9f9edac3d3c87c160ff0", "cb23a51f0b7c24fa")),
        ("9x9-diagonal", NINE, ("e6d5de414900a22eb4e490532d861cbe", "f73c94849c8f6583")),
    ],
)
def test_the_pinned_vectors(name, puzzle, expected):
    assert identity(variant_named(name), puzzle) == expected


def test_an_id_is_what_the_manual_says():
    units = sorted(unit.cells for unit in variant_named("4x4").units)
    text = "".join(",".join(map(str, cells)) + "\n" for cells in units) + SMALL
    expected = hashlib.blake2b(text.encode(), digest_size=16).hexdigest()
    assert identity(variant_named("4x4"), SMALL)[0] == expected


def test_a_killers_id_and_fingerprint_are_what_the_manual_says():
    variant, cages = variant_named("4x4-killer"), (Cage((4, 5, 9), 8), Cage((0, 1)))
    units, values = sorted(unit.cells for unit in variant.units), values_of(SMALL)
    text = "".join(",".join(map(str, cells)) + "\n" for cells in units) + SMALL + "\nkiller\n"
    marks = sorted(
        np.array([1, cage.value or -1, *cage.cells, -1], "<i2").tobytes() for cage in cages
    )

    def mix(x):
        for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)):
            x = (x % 2**64 ^ x % 2**64 >> shift) * factor
        return x

    groups = [(3, cells) for cells in units]
    groups += [(4, [n for n in range(16) if values[n] == value]) for value in range(1, 5)]
    groups += [(mix(5 + 256 * (cage.value or -1)), cage.cells) for cage in cages]
    colours = [mix(2 + 256 * value if value else 1) for value in values]
    for _ in range(4):
        pooled = [(mix(start + sum(colours[n] for n in cells)), cells) for start, cells in groups]
        colours = [mix(colours[n] + sum(x for x, cells in pooled if n in cells)) for n in range(16)]

    assert identity(variant, SMALL, None, cages) == (
        hashlib.blake2b(text.encode() + b"".join(marks), digest_size=16).hexdigest(),
        f"{mix(sum(colours)):016x}",
    )


def test_names_the_order_of_units_and_region_labels_do_not_count():
    plain, jigsaw = variant_named("9x9"), variant_named("9x9-jigsaw")
    renamed = replace(plain, name="custom-x", units=plain.units[:18] + plain.units[:17:-1])
    assert identity(renamed, NINE) == identity(plain, NINE)
    assert (
        identity(jigsaw, NINE, BOXES)
        == identity(jigsaw, NINE, BOXES[::-1])
        == identity(plain, NINE)
    )


thirds = st.permutations(range(3))
line_orders = st.builds(
    lambda bands, inner: [
        3 * band + line for band, lines in zip(bands, inner, strict=True) for line in lines
    ],
    thirds,
    st.tuples(thirds, thirds, thirds),
)


@settings(derandomize=True, max_examples=50, deadline=None, database=None)
@given(line_orders, line_orders, st.permutations(range(1, 10)), st.booleans())
def test_isomorphs_share_a_fingerprint(rows, columns, symbols, flip):
    variant = variant_named("9x9")
    grid = batch_of(variant, [NINE]).values.reshape(9, 9)
    moved = np.array([0, *symbols], np.uint8)[(grid.T if flip else grid)[rows][:, columns]]
    assert kernel.fingerprints(Puzzles(variant, moved.reshape(1, 81))) == [
        identity(variant, NINE)[1]
    ]


def test_minimal_4x4_puzzles_fall_into_their_36_classes():
    made = attempt("4x4", kernel.Aim("none", minimal=True), 20_000)
    assert len(set(kernel.fingerprints(made.puzzles))) == 36
