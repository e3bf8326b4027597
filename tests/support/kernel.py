"""The kernel's calls with a variant's name or a puzzle's text, as tests like to give them."""

from pipeline import kernel
from pipeline.config.variants import load_variant
from pipeline.generation.recipe import Recipe
from pipeline.grading.ladders import ladder_of
from pipeline.sudoku.puzzle import Puzzle
from pipeline.sudoku.puzzles import Puzzles


def puzzle_of(variant, text, *own):
    return Puzzle(load_variant(variant), text, *own)


def batch_of(variant, texts):
    return Puzzles.from_texts(load_variant(variant), texts)


def attempt(variant, aim, count, key=1, first=0):
    """The aim may be a recipe."""
    variant = load_variant(variant)
    aim = aim.aim(variant) if isinstance(aim, Recipe) else aim
    return kernel.generate(variant, ladder_of(variant), aim, key, first, count)
