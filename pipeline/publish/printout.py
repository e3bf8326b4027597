"""What a print made."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pipeline.bank.stats import UNGRADED
from pipeline.publish.choosing.stock import Choice
from pipeline.publish.listing import Line


@dataclass(frozen=True)
class Printout:
    files: Sequence[Path]
    listing: Path
    lines: Sequence[Line]
    pages: int | None = None

    def summary(self) -> dict[str, Any]:
        return {
            "files": [str(file) for file in self.files],
            "csv": str(self.listing),
            "puzzles": len(self.lines),
            "pages": self.pages,
            "bands": dict(Counter(line.difficulty or UNGRADED for line in self.lines)),
        }


def line_of(
    number: int,
    choice: Choice,
    section: str,
    file: Path,
    page: int | None = None,
    solution_page: int | None = None,
) -> Line:
    row = choice.row
    grade = row["difficulty"], row["rating"]
    return Line(
        number,
        page,
        solution_page,
        section,
        row["id"],
        choice.variant.name,
        *grade,
        row["fingerprint"],
        file.name,
    )
