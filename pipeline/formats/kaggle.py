"""The CSV of Kaggle's Sudoku data sets. It is read as any table is."""

from pipeline.formats.writer import BankRow, Writer, with_zeros


class KaggleWriter(Writer):
    name, suffix, columns, head = "kaggle", ".csv", ("puzzle", "solution"), "quizzes,solutions\n"
    fields = (
        ("quizzes", "string", "The puzzle, row by row, with `0` for a blank"),
        ("solutions", "string", "Its one solution"),
    )

    def line(self, row: BankRow) -> str:
        return f"{with_zeros(row)},{row['solution']}"
