"""The CSV that the Hierarchical Reasoning Model trains on. It is read as any table is."""

from pipeline.errors import option
from pipeline.formats.writer import BankRow, Writer
from pipeline.text.fields import csv_line
from pipeline.text.series import counted


class HrmWriter(Writer):
    """HRM's loader takes the columns by position, and a whole number for the rating."""

    name, suffix = "hrm", ".csv"
    columns = ("source", "puzzle", "solution", "rating", "rating_exact")
    head = "source,question,answer,rating\n"
    fields = (
        ("source", "string", "An imported puzzle's file and line, or `pipeline`"),
        ("question", "string", "The puzzle, row by row, with `.` for a blank"),
        ("answer", "string", "Its one solution"),
        ("rating", "int64", "Ten times the rating of the hardest step, or of a lower bound on it"),
    )
    _lower_bounds = 0

    def line(self, row: BankRow) -> str:
        tenths = round(10 * row["rating"])
        self._lower_bounds += not row["rating_exact"]
        return csv_line([row["source"] or "pipeline", row["puzzle"], row["solution"], tenths])

    def warnings(self) -> list[str]:
        warnings = []
        if self.variant.size != 9:
            warnings.append(
                f"HRM's own loader takes only 9x9 puzzles, and will refuse {self.variant.name}."
            )
        if count := self._lower_bounds:
            warnings.append(
                f"The rating is only a lower bound in {counted(count, 'row')}, which hrm "
                f"cannot show. To leave those out, set a limit: {option('rating', '0-20')}."
            )
        return warnings
