"""What a full room costs and how it feels: `make bench ARGS='--help'`. docs/performance.md has the method."""

import argparse
import asyncio
import gc
import json
import platform
import sys
from dataclasses import asdict
from pathlib import Path

from server.cli.process_pool import usable_cores
from server.runtime import event_loop
from server.ssh.sockets import raise_descriptor_limit
from tests.bench.room import report, shapes
from tests.bench.room.peers import comparison

SHAPES = ("tables", "crowd", "idle")
MOST_CONNECTIONS = 3000
MOST_SECONDS = 600


def some_of(allowed):
    def read(text):
        chosen = [] if text == "none" else list(allowed) if text == "all" else text.split(",")
        if not set(chosen) <= set(allowed):
            raise argparse.ArgumentTypeError(f"choose from {','.join(allowed)}, or all, or none")
        return chosen

    return read


def options_from(words):
    parser = argparse.ArgumentParser(prog="make bench ARGS=", description=__doc__)
    parser.add_argument("--shape", type=some_of(SHAPES), default=SHAPES, help="default: tables,crowd,idle")
    parser.add_argument(
        "--connections",
        type=lambda text: sorted(map(int, text.split(","))),
        default=[100],
        help="one number, or a ramp such as 10,100,500 (default: 100)",
    )
    parser.add_argument("--seconds", type=float, default=8, help="timed in each run (default: 8)")
    parser.add_argument("--think", type=float, default=2, help="mean seconds before an awaited player's key")
    parser.add_argument(
        "--peers",
        type=some_of(comparison.PEERS),
        default=["floor", "widgets"],
        help=f"measured beside the largest crowd: {','.join(comparison.PEERS)}, all or none (default: floor,widgets)",
    )
    parser.add_argument("--textish-python", metavar="PATH", help="a Python that has textish installed")
    parser.add_argument("--json", type=Path, default=Path("build/bench.json"), help="default: %(default)s")
    options = parser.parse_args(words)
    if not 1 <= options.connections[0] <= options.connections[-1] <= MOST_CONNECTIONS:
        parser.error(f"--connections takes 1 to {MOST_CONNECTIONS:,}")
    if not 0 < options.seconds <= MOST_SECONDS or options.think <= 0:
        parser.error(f"--seconds takes up to {MOST_SECONDS}, and it and --think more than 0")
    return options


async def measure(options):
    rows, skipped, film = [], {}, None

    async def bounded(what, run, connections):
        print(f"{what}, {connections:,} connections", file=sys.stderr, flush=True)
        gc.collect()
        async with asyncio.timeout(options.seconds + 120 + connections / 10):
            return await run

    for shape in options.shape:
        for count in options.connections:
            if shape == "tables":
                row = await bounded(shape, shapes.tables(count, options.seconds, options.think), count)
            elif shape == "crowd":
                row, film = await bounded(shape, shapes.crowd(count, options.seconds), count)
                pace = row.updates / row.connections / options.seconds
            else:
                row = await bounded(shape, shapes.idle(count, options.seconds), count)
            rows.append(row)
        for peer in options.peers if shape == "crowd" else ():
            count = comparison.viewers_for(peer, options.connections[-1])
            try:
                rows.append(await bounded(peer, comparison.measure(peer, film, count, pace, options), count))
            except comparison.Unavailable as why:
                skipped[peer] = str(why)
    return rows, skipped


def main(words=None):
    options = options_from(words)
    raise_descriptor_limit(MOST_CONNECTIONS + 100)
    gc.disable()  # A pause of the driver's would count against the server.
    rows, skipped = event_loop.run(measure(options))
    ratios = report.ratios(rows)
    print(report.table(rows), "", *map(report.in_words, ratios, ratios.values()), sep="\n")
    for peer, why in skipped.items():
        print(f"{peer} was not measured: {why}")
    machine = {"python": platform.python_version(), "system": platform.system(), "cores": usable_cores()}
    result = {**machine, "seconds": options.seconds, "think": options.think, "rows": [asdict(row) for row in rows]}
    options.json.parent.mkdir(parents=True, exist_ok=True)
    options.json.write_text(json.dumps({**result, "cpu_ratios": ratios, "skipped": skipped}, indent=1) + "\n")
    print(f"As JSON: {options.json}")


if __name__ == "__main__":
    main()
