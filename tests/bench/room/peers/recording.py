"""The frames that a spectator of Last Call got, and the screen after each. Every peer shows the same recording."""

import json
from itertools import groupby

import pyte

_PLAIN = {"fg": "d0d0d0", "bg": "121212"}


def write_recording(earlier, frames, path):
    """A snapshot has its `frame`, and `rows` of spans: text, colour, background and whether it is bold."""
    screen = pyte.Screen(80, 24)
    stream, snapshots = pyte.ByteStream(screen), []
    for frame, sent in ((b"".join(earlier), earlier[0]), *zip(frames, frames, strict=True)):
        stream.feed(frame)
        rows = [_spans([screen.buffer[y][x] for x in range(80)]) for y in range(24)]
        if not snapshots or rows != snapshots[-1]["rows"]:
            snapshots.append({"frame": sent.decode(), "rows": rows})
    path.write_text(json.dumps(snapshots))


def _spans(cells):
    def style(cell):
        fg, bg = (_PLAIN[side] if getattr(cell, side) == "default" else getattr(cell, side) for side in _PLAIN)
        return f"#{fg}", f"#{bg}", cell.bold

    return [["".join(cell.data for cell in run), *look] for look, run in groupby(cells, style)]
