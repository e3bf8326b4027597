import re
from itertools import combinations, product

import pypdfium2
import pytest

from pipeline.drawing.book.contents import Book, FrontMatter, PuzzleRun, Section
from pipeline.drawing.book.document import paginate
from pipeline.drawing.paper import paper_named
from pipeline.drawing.printers import KDP
from pipeline.drawing.style import Style
from pipeline.drawing.type.fonts import default_typeface
from pipeline.errors import RequestError
from pipeline.sudoku.catalog import variant_named
from pipeline.sudoku.symbols import symbols_named
from support import sweep
from support.printed import (
    disjoint_groups,
    grids_in,
    grids_on,
    pages_of,
    scrambled,
    white_margins,
    words_on,
)
from support.printed_boards import pdf_of

PAPERS = ["a4", "a5", "letter", "8x10", "6x9", "5.5x8.5", "4x6", "11x8.5"]
LONG = "Über-long, Ångström-wide, wordy titles jog by quickly; " * 3


def run_of(name, count, per_page=None, solutions=None, symbols="standard"):
    variant = variant_named(name) if isinstance(name, str) else name
    labels = symbols_named(symbols).for_size(variant.size)
    return PuzzleRun(variant, labels, scrambled(variant, count, "ungraded"), per_page, solutions)


def book_of(*runs, paper="a4", title="Sudoku", front=None, **style):
    sections = [Section(title, [run]) for run in runs]
    return Book(
        title,
        sections,
        paper_named(paper),
        Style(default_typeface(), bound=bool(front), **style),
        front,
    )


def assert_within_margins(book):
    gutter = paginate(book).margins.inner
    for number, (left, right, top, bottom) in white_margins(pdf_of(book)).items():
        # One point is one pixel, and antialiasing may touch the next.
        assert min(left, right, top, bottom) >= book.paper.margin - 1.5 >= 34, number
        assert (left if number % 2 else right) >= gutter - 1.5, number


class TestWhenAnyLayoutGoesOnAnyPaper:
    @pytest.mark.parametrize("paper", sweep(PAPERS, ["a5"]))
    def test_nothing_crosses_a_margin(self, paper):
        layouts = [(1, 1), (2, 2), (4, 3), (6, 4), *((1, count) for count in range(5, 13))]
        printed = 0
        for name, large in product(["4x4", "9x9-windoku-diagonal", "16x16"], [False, True]):
            for per_page, solutions in layouts:
                run = run_of(
                    name, max(per_page, solutions), per_page if solutions < 5 else None, solutions
                )
                book = book_of(run, paper=paper, title=LONG, large_print=large)
                if not is_refused(book):
                    assert_within_margins(book)
                    printed += 1
        assert printed >= len(layouts)

    @pytest.mark.parametrize("paper", PAPERS)
    @pytest.mark.parametrize("large", [False, True])
    def test_a_books_own_pages_keep_within_them_too(self, paper, large):
        front = FrontMatter(LONG, "Åsa & Co", LONG[:40], LONG + "w" * 120)
        runs = run_of("4x4", 1), run_of("4x4-diagonal", 2)
        assert_within_margins(
            book_of(*runs, paper=paper, title=LONG, front=front, large_print=large)
        )

    @pytest.mark.parametrize("paper", ["a4", "4x6"])
    def test_no_two_words_overlap_on_a_crowded_page(self, paper):
        page = pages_of(pdf_of(book_of(run_of("4x4", 12, 6, 12), paper=paper, title=LONG)))[-1]
        boxes = [(c["x0"], c["x1"], c["top"], c["bottom"]) for c in page.chars if c["text"].strip()]
        assert len(boxes) > 12 * 16
        for (left, right, top, bottom), other in combinations(boxes, 2):
            across = min(right, other[1]) - max(left, other[0])
            assert min(across, min(bottom, other[3]) - max(top, other[2])) < 0.05


def is_refused(book):
    try:
        paginate(book)
    except RequestError:
        return True
    return False


class TestWhenSevenPuzzlesGoFourToAPage:
    def test_all_seven_appear_and_then_their_solutions(self):
        run = run_of("9x9", 7, 4, 12)
        pages = [grids_on(page) for page in pages_of(pdf_of(book_of(run)))]
        assert [len(grids) for grids in pages] == [4, 3, 7]
        assert [grid.text() for grid in pages[0] + pages[1]] == [
            p.puzzle.clues for p in run.puzzles
        ]
        assert [grid.text() for grid in pages[2]] == [p.solution for p in run.puzzles]


class TestWhenDigitsWouldBeTooSmall:
    def test_the_refusal_names_a_layout_that_works(self):
        with pytest.raises(RequestError, match=r"digits of \d\.\d pt.*`per_page = 1`, or"):
            paginate(book_of(run_of("16x16", 6, 6), paper="a5"))
        assert grids_in(pdf_of(book_of(run_of("16x16", 1, 1), paper="a5")))[0].digit_size() >= 10

    def test_solutions_are_checked_as_well(self):
        with pytest.raises(RequestError, match="`solutions_per_page = 6`"):
            paginate(book_of(run_of("25x25", 1, 1, 12)))

    def test_only_larger_paper_is_offered_when_one_a_page_fails(self):
        with pytest.raises(RequestError, match=r"large print needs 16 pt\. Use a larger `paper`"):
            paginate(book_of(run_of("25x25", 1), large_print=True))

    def test_a_puzzle_never_loses_the_letters_of_its_extra_units(self):
        with pytest.raises(RequestError, match="no room for the letters"):
            paginate(book_of(run_of(disjoint_groups(), 6, 6), paper="6x9", printer=KDP))


class TestWhenThePrintIsLarge:
    @pytest.mark.parametrize("name", ["9x9", "16x16"])
    def test_no_digit_of_a_puzzle_or_solution_is_below_16_points(self, name):
        grids = grids_in(pdf_of(book_of(run_of(name, 2), paper="letter", large_print=True)))
        assert len(grids) == 4
        assert min(grid.digit_size() for grid in grids) >= 16


class TestWhenABigGridTakesOtherSymbols:
    @pytest.mark.parametrize(
        ("name", "labels", "rule"),
        [
            ("0-F", "0123456789ABCDEF", "symbols 0-9 and A-F"),
            ("A-P", "ABCDEFGHIJKLMNOP", "letters A-P"),
            ("1-16", [str(number) for number in range(1, 17)], "numbers 1-16"),
        ],
    )
    def test_cells_and_rules_use_them(self, name, labels, rule):
        run = run_of("16x16", 1, symbols=name)
        label = dict(zip("123456789ABCDEFG.", [*labels, "."], strict=True))
        puzzle, solution = grids_in(pdf_of(book_of(run)))
        assert puzzle.symbols() == [label[cell] for cell in run.puzzles[0].puzzle.clues]
        assert solution.symbols() == [label[cell] for cell in run.puzzles[0].solution]
        assert rule.replace("-", "\N{EN DASH}") in words_on(puzzle.page)


@pytest.fixture(scope="module")
def kdp_pdf():
    runs = run_of("9x9-windoku-diagonal", 7, 1, 12), run_of(disjoint_groups(), 7, 1, 12)
    return pdf_of(book_of(*runs, paper="6x9", front=FrontMatter(author="Imprint"), printer=KDP))


class TestWhenTheBookIsForKdp:
    def test_type_lines_and_shade_are_strong_enough(self, kdp_pdf):
        pages = pages_of(kdp_pdf)
        assert min(char["size"] for page in pages for char in page.chars) >= 7 - 1e-6
        assert min(line["linewidth"] for page in pages for line in page.lines) >= 0.75
        assert max(rect["non_stroking_color"] for page in pages for rect in page.rects) <= 0.9

    def test_it_has_no_bookmarks_links_or_metadata(self, kdp_pdf):
        assert not re.search(rb"/(Outlines|Annots|Info|Metadata|Encrypt)", kdp_pdf)
        assert not any(pypdfium2.PdfDocument(kdp_pdf).get_metadata_dict().values())

    def test_every_font_is_embedded(self, kdp_pdf):
        fonts = [
            font.resolve()
            for font in pages_of(kdp_pdf)[0].page_obj.resources["Font"].resolve().values()
        ]
        assert len(fonts) == 4
        for font in fonts:
            glyphs = font["DescendantFonts"][0].resolve() if "DescendantFonts" in font else font
            assert glyphs["FontDescriptor"].resolve()["FontFile2"].resolve().get_data()

    def test_its_pages_pair_up_and_no_three_in_a_row_are_blank(self, kdp_pdf):
        count, inked = len(pypdfium2.PdfDocument(kdp_pdf)), white_margins(kdp_pdf)
        assert count % 2 == 0
        assert "___" not in "".join("x" if n + 1 in inked else "_" for n in range(count))

    @pytest.mark.parametrize(
        ("pages", "inches"), [(24, 0.375), (152, 0.5), (302, 0.625), (502, 0.75), (828, 0.875)]
    )
    def test_the_gutter_grows_with_the_page_count_and_is_mirrored(self, pages, inches):
        pdf = pdf_of(book_of(run_of("9x9", pages, 1, 0), paper="6x9", printer=KDP))
        right_hand, left_hand = (grids_on(page)[0] for page in pages_of(pdf)[:2])
        assert right_hand.left >= inches * 72
        assert right_hand.left > left_hand.left
        assert 6 * 72 - left_hand.left - left_hand.side == pytest.approx(right_hand.left, abs=0.1)

    @pytest.mark.parametrize(
        ("pages", "paper", "advice"),
        [
            (22, "6x9", "at least 24 pages, and this book has 22. Add puzzles"),
            (830, "6x9", "at most 828 pages"),
            (592, "letter", "at most 590 pages"),
            (30, "11x8.5", "Use `paper` 8.5x11"),
        ],
    )
    def test_one_that_cannot_be_printed_is_refused(self, pages, paper, advice):
        with pytest.raises(RequestError, match=advice):
            paginate(book_of(run_of("4x4", pages, 1, 0), paper=paper, printer=KDP))


class TestWhenThereAreManySections:
    def test_the_contents_run_on_and_every_page_number_is_true(self):
        sections = [Section(f"Part {n}", [run_of("4x4", 1)]) for n in range(30)]
        book = Book(
            "Many",
            sections,
            paper_named("a5"),
            Style(default_typeface(), bound=True),
            FrontMatter(),
        )
        pages = pages_of(pdf_of(book))
        listed = re.findall(
            r"(Part \d+) Puzzle \d+ (\d+)", words_on(pages[2]) + " " + words_on(pages[3])
        )
        assert len(listed) == 30
        assert all(words_on(pages[int(page) - 1]).startswith(f"{title} ") for title, page in listed)


class TestWhenTextCannotFit:
    def test_it_is_refused_and_not_cut_off(self):
        book = book_of(run_of("4x4", 1), paper="a5", front=FrontMatter(copyright="line\n" * 90))
        with pytest.raises(RequestError, match="copyright text runs off its page"):
            pdf_of(book)


class TestWhenPaperIsNamed:
    @pytest.mark.parametrize(
        "name", ["6x9", "6 X 9 in", '6"x9"', "152,4x228,6mm", "15,24 x 22,86 cm"]
    )
    def test_a_trim_may_be_spelled_in_many_ways(self, name):
        assert paper_named(name)[1:] == pytest.approx((432, 648))

    def test_a_name_may_have_its_standard_before_it(self):
        assert paper_named("DIN A5") == paper_named("DIN-A5") == paper_named("a5")

    @pytest.mark.parametrize(("name", "advice"), [("leter", "letter?"), ("170x240", "ends in mm")])
    def test_a_mistake_gets_advice(self, name, advice):
        with pytest.raises(RequestError, match=re.escape(advice)):
            paper_named(name)
