"""The CSV that the Hierarchical Reasoning Model trains on. It is read as any table is."""

from pipeline.formats.writer import BankRow, Writer
from pipeline.text.fields import csv_line


class HrmWriter(Writer):
    """HRM's loader takes the columns by position, and a whole number for the rating."""

    name, suffix, columns = "hrm", ".csv", ("source", "puzzle", "solution", "rating")
    head = "source,question,answer,rating\n"

    def line(self, row: BankRow) -> str:
        tenths = round(10 * row["rating"])
        return csv_line([row["source"] or "pipeline", row["puzzle"], row["solution"], tenths])
