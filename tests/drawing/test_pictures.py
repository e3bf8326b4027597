import base64
import io
import re
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from fontTools.ttLib import TTFont
from PIL import Image

from pipeline.drawing.pictures import Picture
from pipeline.drawing.style import Style
from pipeline.drawing.type.fonts import default_typeface
from pipeline.sudoku.catalog import variant_named
from support.printed import scrambled

SVG = "{http://www.w3.org/2000/svg}"


def picture_of(variant, solution=False):
    picture = Picture(
        variant,
        tuple(variant.symbols),
        Style(
            default_typeface(),
        ),
        solution=solution,
    )
    return picture, scrambled(variant, 1)[0]


def cells_in(svg, size, weight=""):
    cells, root = ["."] * size**2, ElementTree.fromstring(svg)
    cell = float(root.get("viewBox").split()[2]) / size
    for group in root.findall(f"{SVG}g[@font-weight]"):
        for text in group if weight in group.get("font-weight") else ():
            row, column = (int(float(text.get(axis)) / cell) for axis in "yx")
            if row < size:
                cells[row * size + column] = text.text
    return "".join(cells)


@pytest.mark.parametrize("name", ["4x4", "9x9-jigsaw-diagonal", "16x16"])
class TestWhenAPuzzleBecomesAPicture:
    def test_the_svg_has_each_clue_in_its_cell(self, name):
        picture, puzzle = picture_of(variant := variant_named(name))
        assert cells_in(picture.svg(puzzle, 600), variant.size) == puzzle.puzzle.clues

    def test_the_solutions_svg_has_every_cell_and_its_clues_in_bold(self, name):
        picture, puzzle = picture_of(variant := variant_named(name), solution=True)
        svg = picture.svg(puzzle, 600)
        assert cells_in(svg, variant.size) == puzzle.solution
        assert cells_in(svg, variant.size, weight="700") == puzzle.puzzle.clues

    def test_the_png_has_the_width_asked_for_and_ink_in_just_the_cells_with_clues(self, name):
        picture, puzzle = picture_of(variant := variant_named(name))
        size = variant.size
        ink = np.array(Image.open(io.BytesIO(picture.png(puzzle, 50 * size)))) < 128
        assert ink.shape[1] == 50 * size
        middles = ink[: 50 * size].reshape(size, 50, size, 50)[:, 14:36, :, 14:36]
        assert middles.any((1, 3)).ravel().tolist() == [clue != "." for clue in puzzle.puzzle.clues]


class TestWhenAnSvgTravelsAlone:
    def test_it_states_an_extra_rule_and_carries_the_font_for_all_its_text(self):
        picture, puzzle = picture_of(variant_named("9x9-diagonal"))
        root = ElementTree.fromstring(picture.svg(puzzle, 600))
        text = " ".join(element.text for element in root.iter(f"{SVG}text"))
        (font,) = re.findall(r"base64,([^)]+)", root.find(f"{SVG}style").text)
        assert "each shaded diagonal" in text
        assert set(map(ord, text)) <= set(TTFont(io.BytesIO(base64.b64decode(font))).getBestCmap())

    def test_markup_in_a_name_stays_text(self):
        picture, puzzle = picture_of(replace(variant_named("4x4"), name="custom-<b>&"))
        title = ElementTree.fromstring(picture.svg(puzzle, 600)).find(f"{SVG}title")
        assert title.text == "Sudoku <b>& puzzle, medium"
