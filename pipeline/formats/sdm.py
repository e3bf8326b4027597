"""SadMan Software's .sdm: a puzzle a line, with zeros. It is read as any such lines are."""

from pipeline.formats.writer import BankRow, Writer, with_zeros


class SdmWriter(Writer):
    name, suffix = "sdm", ".sdm"

    def line(self, row: BankRow) -> str:
        return with_zeros(row)
