"""manifest.json: a bank's rules, its recipes, and its parts with their checksums and attempts."""

import json
from bisect import insort
from typing import Annotated, Any, Literal, Self

from pydantic import (
    Field,
    PlainSerializer,
    PlainValidator,
    StrictInt,
    ValidationError,
    model_validator,
)

from pipeline.bank.records import PART_NAME, Part, Record
from pipeline.bank.storage import MANIFEST, PUZZLES, Storage
from pipeline.errors import RequestError
from pipeline.sudoku.variant import Variant
from pipeline.validation import describe

FORMAT_VERSION = 2
MAX_MANIFEST_BYTES = 1_000_000_000

Distinct = Literal["exact", "isomorph"]
Recipes = dict[str, dict[str, Any]]


class NoManifestError(RequestError):
    """The manifest is missing or damaged."""


class Volume(Record):
    """The record of a pair of PDFs: one of puzzles, and one of their solutions."""

    puzzles: StrictInt
    paper: str
    sizes: list[StrictInt] | None = None
    """The sizes of the two files, in bytes."""


def _variant(rules: Any) -> Variant:
    return rules if isinstance(rules, Variant) else Variant.from_definition(rules)


class Manifest(Record):
    format: StrictInt = FORMAT_VERSION
    seed: int
    distinct: Distinct
    recipes: Recipes
    parts: list[Part]
    next_part: Annotated[StrictInt, Field(ge=0, lt=10**9)] = 0
    """The next part's number. None is used twice, so that a lost part can be put back."""
    volumes: dict[str, Volume]
    variant: Annotated[Variant, PlainValidator(_variant), PlainSerializer(Variant.definition)] = (
        Field(alias="rules")
    )

    @classmethod
    def empty(cls, variant: Variant, seed: int) -> Self:
        return cls(rules=variant, seed=seed, distinct="isomorph", recipes={}, parts=[], volumes={})

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        used = {rows.recipe for part in self.parts for rows in part.by_recipe}
        if unknown := used - self.recipes.keys():
            raise ValueError(f"the recipe {min(unknown)} is missing")
        if len({part.file for part in self.parts}) < len(self.parts):
            raise ValueError("a part is listed twice")
        self.next_part = max([self.next_part, *(part.number + 1 for part in self.parts)])
        return self

    @property
    def rows(self) -> int:
        return sum(part.rows for part in self.parts)

    def enter(self, part: Part) -> None:
        """List a part in the order of its number, replacing any part with the same file name."""
        files = [each.file for each in self.parts] if part.number < self.next_part else []
        if part.file in files:
            self.parts[files.index(part.file)] = part
        else:
            insort(self.parts, part, key=lambda each: each.number)
        self.next_part = max(self.next_part, part.number + 1)

    def about(self, part: Part) -> Self:
        """The description for a part's footer: the manifest of a bank with only that part."""
        recipes = {rows.recipe: self.recipes[rows.recipe] for rows in part.by_recipe}
        return self.model_copy(update={"parts": [part], "recipes": recipes, "volumes": {}})

    def to_json(self, writer: str = "") -> bytes:
        """The bytes of manifest.json. In a store, `writer` is the token of whoever writes it."""
        head = {"format": self.format, "variant": self.variant.name, "rows": self.rows}
        head |= {"writer": writer} if writer else {}
        rest = self.model_dump(by_alias=True, exclude={"parts"})
        sections = {key: json.dumps(data) for key, data in (head | rest).items()}
        sections["parts"] = f"[{', '.join(part.text for part in self.parts)}]"
        # One line for each key: with indentation, `json` would use its slow encoder.
        lines = (f' "{key}": {text}' for key, text in sections.items())
        return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


class _Version(Record):
    """The one key that the manifests of all formats share."""

    format: StrictInt


def parse_manifest(data: bytes, name: object) -> Manifest:
    """Parse a manifest of any format up to the current one.

    If it is damaged, raises NoManifestError with only the cause as its message.
    """
    try:
        # Unlike pydantic's own parser, `json` accepts the byte order mark that some editors add.
        keys = json.loads(data)
        if (version := _Version.model_validate(keys).format) <= FORMAT_VERSION:
            return Manifest.model_validate(keys)
    except (RecursionError, ValueError) as error:
        cause = describe(error, Manifest)[0] if isinstance(error, ValidationError) else error
        raise NoManifestError(str(cause).rstrip(".")) from None
    raise RequestError(
        f"{name} has format {version}, and this pipeline reads formats up to {FORMAT_VERSION}. "
        "Upgrade pipeline to open it."
    )


def read_manifest(storage: Storage) -> Manifest:
    """A bank's manifest. If it is missing or damaged, the error says what to do."""
    bank = storage.path
    try:
        if (storage.size(MANIFEST) or 0) > MAX_MANIFEST_BYTES:
            raise NoManifestError(f"it is larger than the limit of {MAX_MANIFEST_BYTES:,} bytes")
        if (data := storage.read(MANIFEST)) is not None:
            return parse_manifest(data, bank)
        fault = f"{bank} is not a bank: there is no {bank / MANIFEST}."
    except NoManifestError as error:
        fault = f"{bank / MANIFEST} is damaged, or is not a bank's manifest ({error})."
    if has_parts(storage):
        raise NoManifestError(
            f"{fault} `pipeline verify --repair {bank}` makes one again from the parts."
        )
    raise NoManifestError(
        f"{fault} Name a folder that `pipeline generate` or `pipeline import` wrote."
    )


def has_parts(storage: Storage) -> bool:
    return any(map(PART_NAME.fullmatch, storage.files(PUZZLES)))
