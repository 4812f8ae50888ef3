"""One row of the report, worked out from the readings taken around a run."""

from dataclasses import dataclass
from math import ceil


def percentile(values, share):
    """By nearest rank, so with under 100 values p99 is the largest."""
    return sorted(values)[max(ceil(share * len(values)) - 1, 0)] if len(values) else None


def in_ms(seconds):
    return None if seconds is None else round(1000 * seconds, 3)


@dataclass
class Row:
    server: str
    shape: str
    connections: int
    first_frame_ms: float | None = None
    memory_mb: float | None = None
    updates: int = 0
    cpu_per_update_ms: float | None = None
    bytes_per_update: int | None = None
    keys: int = 0
    key_to_paint_median_ms: float | None = None
    key_to_paint_p99_ms: float | None = None
    news_to_paint_p99_ms: float | None = None
    longest_stall_ms: float | None = None
    cpu_per_move_ms: float | None = None
    last_spectator_ms: float | None = None
    """From the host's key until the last spectator has the game's first frame."""
    server_cpu_percent: float | None = None
    driver_cpu_percent: float | None = None
    stolen_percent: float | None = None


def stolen_percent(start, end):
    return round(100 * (end.stolen - start.stolen) / (end.at - start.at), 2)


def row_of(server, shape, connections, readings, first_frames, sizes, answers, driver_cpu):
    """`readings` are of the empty server, of the start of the timed part, of its end, and any after."""
    empty, start, end, *_ = readings
    seconds, cpu = end.at - start.at, end.cpu - start.cpu
    stalls = [reading.stall for reading in readings[1:] if reading.stall is not None]
    return Row(
        server,
        shape,
        connections,
        first_frame_ms=in_ms(percentile(first_frames, 0.5)),
        memory_mb=round((end.memory - empty.memory) / connections / 1e6, 3),
        updates=len(sizes),
        cpu_per_update_ms=in_ms(cpu / len(sizes)) if sizes else None,
        bytes_per_update=percentile(sizes, 0.5),
        keys=len(answers),
        key_to_paint_median_ms=in_ms(percentile(answers, 0.5)),
        key_to_paint_p99_ms=in_ms(percentile(answers, 0.99)),
        news_to_paint_p99_ms=in_ms(end.news),
        longest_stall_ms=in_ms(max(stalls, default=None)),
        cpu_per_move_ms=in_ms(cpu / (end.moves - start.moves)) if end.moves != start.moves else None,
        server_cpu_percent=round(100 * cpu / seconds, 2),
        driver_cpu_percent=round(100 * driver_cpu / seconds, 2),
        stolen_percent=stolen_percent(start, end),
    )
