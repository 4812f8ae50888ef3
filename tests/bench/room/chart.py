"""The chart in docs/performance.md: `python -m tests.bench.room.chart RESULT.json... > CHART.svg`."""

import json
import sys
from math import log10
from pathlib import Path

OURS, OTHERS, INK, GRID, PAPER = "#e9b949", "#56c7c0", "#d5d9d4", "#3d4d54", "#0f1518"


def text(x, y, words, anchor="start", fill=INK):
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" fill="{fill}">{words}</text>'


def line(points, stroke=GRID, width=1):
    places = " ".join(f"{x:.0f},{y:.0f}" for x, y in points)
    return f'<polyline points="{places}" fill="none" stroke="{stroke}" stroke-width="{width}"/>'


def beside_the_peers(rows):
    """Dots, since a bar's length means nothing on a logarithmic scale."""

    def across(ms):
        return 190 + (log10(ms) + 2) * 150

    foot = 50 + 24 * len(rows)
    yield text(20, 26, "Server CPU for one viewer's update, in ms (logarithmic)")
    for ms in (0.01, 0.1, 1, 10, 100):
        yield line([(across(ms), 40), (across(ms), foot - 8)]) + text(across(ms), foot + 8, ms, "middle")
    for place, row in enumerate(sorted(rows, key=lambda row: row["cpu_per_update_ms"])):
        ms, y, colour = row["cpu_per_update_ms"], 54 + 24 * place, OURS if row["server"] == "Last Call" else OTHERS
        yield text(180, y + 4, row["server"], "end", colour) + text(across(ms) + 10, y + 4, f"{ms:.3g}", fill=colour)
        yield f'<circle cx="{across(ms):.0f}" cy="{y}" r="5" fill="{colour}"/>'


def by_connections(rows, field, title, left, top):
    most = rows[-1]["connections"]
    tallest = -(-max(row[field] for row in rows) // 20) * 20
    points = [(left + 320 * row["connections"] / most, top + 170 - 140 * row[field] / tallest) for row in rows]
    yield text(left - 40, top, title)
    for share in (0, 0.5, 1):
        x, y = left + 320 * share, top + 170 - 140 * share
        yield line([(left, y), (left + 320, y)]) + text(left - 8, y + 4, f"{tallest * share:.0f}", "end")
        yield text(x, top + 190, f"{most * share:,.0f}", "middle")
    yield text(left + 160, top + 208, "people playing, at tables of four", "middle") + line(points, OURS, 2)
    yield from (f'<circle cx="{x:.0f}" cy="{y:.0f}" r="4" fill="{OURS}"/>' for x, y in points)


def main(paths):
    rows = [row for path in paths for row in json.loads(Path(path).read_text())["rows"]]
    crowds = {row["server"]: row for row in rows if row["shape"] == "crowd"}
    tables = [row for row in rows if row["shape"] == "tables"]
    top = 100 + 24 * len(crowds)
    size = f'width="820" height="{top + 225}"'
    print(f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13">')
    print(f'<rect {size} fill="{PAPER}"/>', *beside_the_peers(list(crowds.values())), sep="\n")
    print(*by_connections(tables, "server_cpu_percent", "Server CPU, % of one core", 60, top), sep="\n")
    print(*by_connections(tables, "key_to_paint_p99_ms", "Key to paint, p99, in ms", 470, top), "</svg>", sep="\n")


if __name__ == "__main__":
    main(sys.argv[1:])
