"""Makes gdb print mcc's matrices as rows and columns. Load it with `source FILE`."""

from __future__ import annotations

import gdb

# mcc describes a matrix as a typedef of one of these names, for an array of arrays.
COLUMN_MAJOR = "__mcc_column_major_matrix"
ROW_MAJOR = "__mcc_row_major_matrix"
MOST_SHOWN = 16


def length(array: gdb.Type) -> int:
    return array.range()[1] + 1


class MatrixPrinter:
    def __init__(self, value: gdb.Value, is_column_major: bool) -> None:
        self.value = value
        self.is_column_major = is_column_major

    def element(self, row: int, column: int) -> str:
        outer, inner = (column, row) if self.is_column_major else (row, column)
        number = self.value[outer][inner]
        # gdb would show a byte as a character too.
        return str(int(number) if number.type.sizeof == 1 else number)

    def to_string(self) -> str:
        array = self.value.type.strip_typedefs()
        rows, columns = length(array), length(array.target())
        if self.is_column_major:
            rows, columns = columns, rows
        shown_rows, shown_columns = range(min(rows, MOST_SHOWN)), range(min(columns, MOST_SHOWN))
        cells = [[self.element(row, column) for column in shown_columns] for row in shown_rows]
        width = max(len(cell) for row in cells for cell in row)
        more = ["..."] * (columns > MOST_SHOWN)
        lines = ["[" + " ".join([cell.rjust(width) for cell in row] + more) + "]" for row in cells]
        return "\n  ".join([f"{rows}x{columns} matrix"] + lines + ["..."] * (rows > MOST_SHOWN))


def find_printer(value: gdb.Value) -> MatrixPrinter | None:
    described = value.type
    while described.code == gdb.TYPE_CODE_TYPEDEF:
        if described.name in (COLUMN_MAJOR, ROW_MAJOR):
            return MatrixPrinter(value, described.name == COLUMN_MAJOR)
        described = described.target()
    return None


gdb.pretty_printers.append(find_printer)
