"""Figures as Markdown tables, ready for the manual."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

Cell = str | float | None


def table(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> str:
    """Columns that hold numbers are aligned right; `None` is a figure that does not apply."""
    body = list(rows)
    texts = [list(header), *([_show(cell) for cell in row] for row in body)]
    widths = [max(3, *map(len, column)) for column in zip(*texts, strict=True)]
    numeric = [any(not isinstance(row[column], str) for row in body) for column in range(len(header))]
    columns = list(zip(widths, numeric, strict=True))
    texts.insert(1, ["-" * (width - 1) + (":" if right else "-") for width, right in columns])

    def line(cells: list[str]) -> str:
        padded = (t.rjust(width) if right else t.ljust(width) for t, (width, right) in zip(cells, columns, strict=True))
        return f"| {' | '.join(padded)} |"

    return "\n".join(map(line, texts))


def _show(cell: Cell) -> str:
    if cell is None:
        return ""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, int) or abs(cell) >= 1000:
        return f"{cell:,.0f}"
    return f"{cell:.1f}" if abs(cell) >= 1 or cell == 0 else f"{cell:.2g}"
