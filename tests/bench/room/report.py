"""The rows as a table, and the ratios that the targets are stated in."""

COLUMNS = (
    ("server", "server", "{}"),
    ("shape", "shape", "{}"),
    ("connections", "on", "{:,}"),
    ("first_frame_ms", "first frame, ms", "{:.0f}"),
    ("memory_mb", "MB each", "{:.2f}"),
    ("cpu_per_update_ms", "CPU an update, ms", "{:.3f}"),
    ("cpu_per_move_ms", "a move", "{:.2f}"),
    ("bytes_per_update", "bytes", "{:,}"),
    ("keys", "keys", "{:,}"),
    ("key_to_paint_median_ms", "key to paint, ms", "{:.1f}"),
    ("key_to_paint_p99_ms", "p99", "{:.1f}"),
    ("news_to_paint_p99_ms", "news, p99", "{:.0f}"),
    ("longest_stall_ms", "stall, ms", "{:.0f}"),
    ("last_spectator_ms", "last spectator, ms", "{:.0f}"),
    ("server_cpu_percent", "server CPU %", "{:.1f}"),
    ("driver_cpu_percent", "driver CPU %", "{:.1f}"),
    ("stolen_percent", "stolen %", "{:.1f}"),
)
PROMPT_NEWS_MS = 100


def table(rows):
    if not rows:
        return ""
    columns = [column for column in COLUMNS if any(getattr(row, column[0]) is not None for row in rows)]
    lines = [[heading for _, heading, _ in columns]]
    for row in rows:
        lines.append(["" if (value := getattr(row, name)) is None else form.format(value) for name, _, form in columns])
    return markdown(lines)


def markdown(lines):
    """A table with its columns lined up. The first line has the headings."""
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines = [lines[0], ["-" * width for width in widths], *lines[1:]]
    aligned = [
        [f"{cell:{'<' if n < 2 else '>'}{width}}" for n, (cell, width) in enumerate(zip(line, widths, strict=True))]
        for line in lines
    ]
    return "\n".join(f"| {' | '.join(line)} |" for line in aligned)


def ratios(rows):
    """Our CPU for an update at the largest crowd, over each peer's."""
    ours = [row for row in rows if row.server == "Last Call" and row.shape == "crowd"]
    peers = [row for row in rows if row.server != "Last Call" and row.cpu_per_update_ms]
    return {peer.server: round(ours[-1].cpu_per_update_ms / peer.cpu_per_update_ms, 4) for peer in peers}


def in_words(peer, ratio):
    share = f"{ratio:.2f} times" if ratio > 0.2 else f"1/{1 / ratio:.0f} of"
    return f"An update costs Last Call {share} the CPU of: {peer}"


def most_players(rows):
    """The largest room of a ramp at which others' moves arrived promptly at p99, as they did in every smaller one."""
    most = 0
    for row in rows:
        if row.shape == "tables":
            if (row.news_to_paint_p99_ms or 0) > PROMPT_NEWS_MS:
                break
            most = row.connections
    return most
