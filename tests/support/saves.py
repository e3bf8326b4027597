"""Positions and containers as other programs save them."""

import io
import sqlite3
import zipfile
from contextlib import closing

import numpy as np
import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
from odf import opendocument, table, text

from support.puzzles import FINISHED, NINE, rows_of, values_of

OPEN = [cell for cell, symbol in enumerate(NINE) if symbol == "."]
PLACED = "".join(FINISHED[cell] if cell in OPEN[:5] else "." for cell in range(81))
STATE = "".join(own if clue == "." else clue for clue, own in zip(NINE, PLACED, strict=True))


def candidates(grid):
    """For each cell its digit, or those that no digit in sight rules out."""

    def sees(one, other):
        (a, b), (c, d) = divmod(one, 9), divmod(other, 9)
        return a == c or b == d or (a // 3, b // 3) == (c // 3, d // 3)

    seen = [{grid[other] for other in range(81) if sees(cell, other)} for cell in range(81)]
    return [
        held if held != "." else "".join(sorted(set("123456789") - seen[cell]))
        for cell, held in enumerate(grid)
    ]


def pencilled(grid, solution=FINISHED):
    """Candidates in which no open cell is down to one, which would read as a clue."""
    return [
        "".join(sorted({*left, str(int(solution[cell]) % 9 + 1)})) if grid[cell] == "." else left
        for cell, left in enumerate(candidates(grid))
    ]


def framed(cells, rule="+" + "-" * 30, bar="|", end=None):
    rows = [
        f"{bar} " + f" {bar} ".join(" ".join(c.ljust(7) for c in row[n : n + 3]) for n in (0, 3, 6))
        for row in rows_of(cells)
    ]
    lines = [line for n in (0, 3, 6) for line in (rule, *(f"{r} {bar}" for r in rows[n : n + 3]))]
    return "\n".join([*lines, end or rule]) + "\n"


def hodoku(clues=NINE, placed=PLACED, struck=""):
    grid = "".join(c if p == "." else f"+{p}" for c, p in zip(clues, placed, strict=True))
    return f":0000:x:{grid}:{struck}::"


def sukaku(cells, blank="."):
    return "".join(digit if digit in cell else blank for cell in cells for digit in "123456789")


def mask(cell):
    return sum(1 << int(digit) - 1 for digit in cell)


def xlsx(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def ods(**sheets):
    book, file = opendocument.OpenDocumentSpreadsheet(), io.BytesIO()
    for title, rows in sheets.items():
        book.spreadsheet.addElement(sheet := table.Table(name=title))
        for row in rows:
            sheet.addElement(line := table.TableRow())
            for value in row or [None]:
                if isinstance(value, str):
                    line.addElement(cell := table.TableCell(valuetype="string"))
                    cell.addElement(text.P(text=value))
                else:
                    number = {} if value is None else {"valuetype": "float", "value": value}
                    line.addElement(table.TableCell(**number))
    book.write(file)
    return file.getvalue()


def parquet(**columns):
    pq.write_table(pa.table(columns), file := io.BytesIO())
    return file.getvalue()


def array(*grids, dtype=np.uint8):
    return np.array([values_of(grid.replace("#", ".")) for grid in grids], dtype)


def npy(values):
    np.save(file := io.BytesIO(), values)
    return file.getvalue()


def npz(**arrays):
    np.savez_compressed(file := io.BytesIO(), **arrays)
    return file.getvalue()


def zipped(members):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def database(script="", **tables):
    """Each table is its header and its rows."""
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript(script)
        for name, (header, *rows) in tables.items():
            connection.execute(f"CREATE TABLE {name} ({', '.join(header)})")
            connection.executemany(
                f"INSERT INTO {name} VALUES ({','.join('?' * len(header))})", rows
            )
        connection.commit()
        return connection.serialize()
