"""NumPy's archive of arrays, written without ever holding a whole one."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import pyarrow as pa
from numpy.lib.format import dtype_to_descr, write_array_header_1_0
from numpy.typing import NDArray

from pipeline.errors import RequestError, option
from pipeline.formats.sets.contents import Contents
from pipeline.formats.sets.format import Add, BinaryFormat
from pipeline.sudoku.puzzles import Puzzles
from pipeline.sudoku.variant import Variant

_GRIDS = {
    "puzzles": ("puzzle", "The clues, by row and column; 0 for a blank, or where there is no cell"),
    "solutions": ("solution", "The one solution; 0 where there is no cell"),
    "regions": ("regions", "A jigsaw's region for each cell, from 1; all 0 for other variants"),
}
_OTHERS = (
    *("id", "variant", "difficulty", "rating", "rating_exact", "hardest", "effort"),
    *("fingerprint", "isomorph_of"),
)


class Npz(BinaryFormat):
    name, suffix, takes_steps = "npz", ".npz", False
    note = "Each is an array with an entry for each puzzle."

    def __init__(self, contents: Contents) -> None:
        super().__init__(contents)
        first, npz = contents.variants[0], option("format", self.name)
        self._shape = first.board.height, first.board.width
        for variant in contents.variants:
            if variant.mark_kinds:
                raise RequestError(
                    f"{npz} cannot carry the marks of {variant.name}. Use parquet or jsonl."
                )
            if (variant.board.height, variant.board.width) != self._shape:
                raise RequestError(
                    f"{npz} holds grids of one shape, and {first.name} and {variant.name} differ. "
                    "Export each on its own, or use parquet."
                )
        if contents.has_own_symbols:
            raise RequestError(f"{npz} holds values, not symbols. Leave out {option('symbols')}.")

    @property
    def schema(self) -> pa.Schema:
        has_regions = any(variant.jigsaw for variant in self.contents.variants)
        grids = [
            pa.field(name, pa.uint8(), metadata={"meaning": meaning})
            for name, (_, meaning) in _GRIDS.items()
            if name != "regions" or has_regions
        ]
        return pa.schema(grids + [field for field in self.contents.schema if field.name in _OTHERS])

    @contextmanager
    def writing(self, path: Path) -> Iterator[Add]:
        def add(variant: Variant, rows: pa.Table) -> None:
            for name, spool in spools.items():
                spool.add(self._array(name, variant, rows))

        with ExitStack() as scratch:
            spools = {
                name: _Spool(scratch.enter_context(TemporaryFile(dir=path.parent)))
                for name in self.schema.names
            }
            # So that a file with no rows has its types too.
            add(self.contents.variants[0], self.contents.schema.empty_table())
            yield add
            with ZipFile(path, "w", ZIP_DEFLATED, compresslevel=1) as archive:
                for name, spool in spools.items():
                    with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                        spool.write_whole(member)

    def _array(self, name: str, variant: Variant, rows: pa.Table) -> NDArray[Any]:
        if name not in _GRIDS:
            is_text = rows[name].type == pa.string()
            return (
                np.array(rows[name].fill_null("").to_pylist(), str)
                if is_text
                else rows[name].to_numpy()
            )
        if name == "regions" and not variant.jigsaw:
            return np.zeros((len(rows), *self._shape), np.uint8)
        grids = Puzzles.from_texts(
            replace(variant, jigsaw=False), rows[_GRIDS[name][0]].to_pylist()
        )
        return grids.values.reshape(-1, *self._shape)

    def loaders(self, file: str) -> dict[str, str]:
        return {"numpy": f"rows = numpy.load({file})"}


class _Spool:
    """An array's pieces wait in a file, since its header must give its length and longest text."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._pieces, self._rows = file, 0, 0
        self._types: set[np.dtype[Any]] = set()

    def add(self, piece: NDArray[Any]) -> None:
        np.save(self._file, piece, allow_pickle=False)
        self._pieces += 1
        self._rows += len(piece)
        self._row_shape = piece.shape[1:]
        self._types.add(piece.dtype)

    def write_whole(self, out: IO[bytes]) -> None:
        kind, shape = np.result_type(*self._types), (self._rows, *self._row_shape)
        header = {"descr": dtype_to_descr(kind), "fortran_order": False, "shape": shape}
        write_array_header_1_0(out, header)
        self._file.seek(0)
        for _ in range(self._pieces):
            out.write(np.load(self._file).astype(kind).tobytes())
