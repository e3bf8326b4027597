"""Pictures of steps as files: the pages of one PDF, or a numbered SVG or PNG for each."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pipeline.bank.storage import checking, staging
from pipeline.errors import RequestError, option
from pipeline.pages.steps.picture import StepPicture, write_pages
from pipeline.pages.steps.scene import Scene
from pipeline.pages.style import Style
from pipeline.pages.type.fonts import default_typeface
from pipeline.publish.destination import MAX_PICTURES, numbered_files

_PIXELS_PER_POINT = 2.5
_MOST_PIXELS = 4_000


@dataclass
class Album:
    """Gathers steps, and writes them together. A place that is taken is refused before any work."""

    out: Path
    step: int | None = None
    """Of each puzzle's steps, the only one to draw, from 1."""
    colour: bool = True
    pixels: int | None = None
    force: bool = False
    _pictures: list[StepPicture] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._suffix = self.out.suffix.lower()
        if self._suffix not in (".pdf", ".svg", ".png"):
            raise RequestError(
                f"{option('out')} must end in .pdf, .svg or .png, and {self.out} does not."
            )
        if self._suffix == ".pdf" and self.pixels:
            raise RequestError(f"A PDF has no pixels: drop {option('pixels')}.")
        self._refuse_taken([self.out] * (self._suffix == ".pdf"))

    def add(self, scenes: Sequence[Scene], place: str) -> None:
        """One puzzle's steps."""
        numbered = list(enumerate(scenes, 1))
        if self.step and scenes:
            if self.step > len(scenes):
                raise RequestError(
                    f"{place} has no step {self.step}. Give {option('step')} 1 to {len(scenes)}."
                )
            numbered = [numbered[self.step - 1]]
        if len(self._pictures) + len(numbered) > MAX_PICTURES:
            raise RequestError(
                f"That is more than {MAX_PICTURES:,} pictures. "
                f"Give fewer puzzles, or choose one {option('step')}."
            )
        style, is_alone = Style(default_typeface()), len(scenes) == 1
        self._pictures += (
            StepPicture(scene, None if is_alone else number, style, self.colour)
            for number, scene in numbered
        )

    def write(self) -> list[Path]:
        """The files, which are none if there was no step."""
        if not self._pictures:
            return []
        out = self.out
        files = numbered_files(out, 1 if self._suffix == ".pdf" else len(self._pictures))
        self._refuse_taken(files)
        with staging(out) as folder:
            if self._suffix == ".pdf":
                with (folder / out.name).open("wb") as file:
                    write_pages(file, self._pictures)
            else:
                for path, picture in zip(files, self._pictures, strict=True):
                    (folder / path.name).write_bytes(self._bytes(picture))
        return files

    def _bytes(self, picture: StepPicture) -> bytes:
        pixels = self.pixels or min(round(picture.width * _PIXELS_PER_POINT), _MOST_PIXELS)
        if self._suffix == ".svg":
            return picture.artwork().svg(pixels)
        return picture.artwork().png(pixels, mode="colour" if self.colour else "grey")

    def _refuse_taken(self, files: list[Path]) -> None:
        with checking(self.out, *files):
            for path in files:
                if path.exists() and not self.force:
                    raise RequestError(
                        f"{path} is there already. Choose another {option('out')}, "
                        f"or replace it with {option('force')}."
                    )
