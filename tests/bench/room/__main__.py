"""What a full room costs and how it feels: `make bench ARGS='--help'`. docs/performance.md has the method."""

import argparse
import asyncio
import gc
import json
import platform
import sys
from dataclasses import asdict, replace
from itertools import product
from pathlib import Path

from server.cli.process_pool import usable_cores
from server.runtime import event_loop
from server.runtime.sockets import raise_descriptor_limit
from tests.bench.room import against, report, shapes
from tests.bench.room.peers import comparison
from tests.bench.room.servers import ROOT

SHAPES = ("tables", "crowd", "start", "idle")
MAX_CONNECTIONS = 3000
MAX_SECONDS = 600


def some_of(allowed):
    def read(text):
        chosen = [] if text == "none" else list(allowed) if text == "all" else text.split(",")
        if not set(chosen) <= set(allowed):
            raise argparse.ArgumentTypeError(f"choose from {','.join(allowed)}, or all, or none")
        return chosen

    return read


def options_from(words):
    parser = argparse.ArgumentParser(prog="make bench ARGS=", description=__doc__)
    parser.add_argument(
        "--shape", type=some_of(SHAPES), help=f"default: {','.join(SHAPES)}; with --against, all but idle"
    )
    parser.add_argument(
        "--connections",
        type=lambda text: sorted(map(int, text.split(","))),
        help="one number, or a ramp such as 10,100,500 (default: 100; with --against, 500, as in the targets)",
    )
    parser.add_argument("--seconds", type=float, default=8, help="timed in each run (default: 8)")
    parser.add_argument("--think", type=float, default=2, help="mean seconds before an awaited player's key")
    parser.add_argument(
        "--peers",
        type=some_of(comparison.PEERS),
        default=["floor", "widgets"],
        help=f"measured beside the largest crowd: {','.join(comparison.PEERS)}, all or none (default: floor,widgets)",
    )
    parser.add_argument("--against", metavar="COMMIT", help="measure this build and that one in turns, with no peers")
    parser.add_argument(
        "--rounds", type=int, choices=range(1, 21), metavar="1-20", default=3, help="of --against (default: 3)"
    )
    parser.add_argument("--textish-python", metavar="PATH", help="a Python that has textish installed")
    parser.add_argument("--json", type=Path, default=Path("build/bench.json"), help="default: %(default)s")
    options = parser.parse_args(words)
    if options.shape is None:
        options.shape = [shape for shape in SHAPES if shape != "idle" or not options.against]
    if options.connections is None:
        options.connections = [500 if options.against else 100]
    if not 1 <= options.connections[0] <= options.connections[-1] <= MAX_CONNECTIONS:
        parser.error(f"--connections takes 1 to {MAX_CONNECTIONS:,}")
    if not 0 < options.seconds <= MAX_SECONDS or options.think <= 0:
        parser.error(f"--seconds takes up to {MAX_SECONDS}, and it and --think more than 0")
    return options


async def bounded(what, run, connections, options):
    print(f"{what}, {connections:,} connections", file=sys.stderr, flush=True)
    gc.collect()
    async with asyncio.timeout(options.seconds + 120 + connections / 10):
        return await run


async def run_shape(shape, count, options, root=ROOT):
    """Gives the row, and for a crowd one spectator's frames."""
    match shape:
        case "tables":
            return await shapes.tables(count, options.seconds, options.think, root), None
        case "crowd":
            return await shapes.crowd(count, options.seconds, root)
        case "start":
            return await shapes.start(count, root), None
        case _:
            return await shapes.idle(count, options.seconds, root), None


async def beside_the_peers(options):
    rows, skipped = [], {}
    for shape in options.shape:
        for count in options.connections:
            row, recording = await bounded(shape, run_shape(shape, count, options), count, options)
            rows.append(row)
        for peer in options.peers if shape == "crowd" else ():
            count = comparison.viewers_for(peer, options.connections[-1])
            run = comparison.measure(peer, recording, count, row.updates / row.connections / options.seconds, options)
            try:
                rows.append(await bounded(peer, run, count, options))
            except comparison.Unavailable as why:
                skipped[peer] = str(why)
    ratios = report.ratios(rows)
    print(report.table(rows), "", *map(report.in_words, ratios, ratios.values()), sep="\n")
    most = report.most_players(rows)
    if "tables" in options.shape:
        print(f"The most players tried who saw others' moves within {report.PROMPT_NEWS_MS} ms at p99: {most:,}")
    for peer, why in skipped.items():
        print(f"{peer} was not measured: {why}")
    return {"rows": [asdict(row) for row in rows], "cpu_ratios": ratios, "skipped": skipped, "most_players": most}


async def beside_a_commit(options):
    """The builds take turns to go first, so that a drift in the machine's speed favours neither."""
    pairs = []
    with against.exported(options.against) as folder:
        builds = [("Last Call", ROOT), (options.against, folder)]
        for shape, count, number in product(options.shape, options.connections, range(options.rounds)):
            rows = {}
            for name, root in reversed(builds) if number % 2 else builds:
                what = f"{name}, round {number + 1}: {shape}"
                row, _ = await bounded(what, run_shape(shape, count, options, root), count, options)
                rows[root] = replace(row, server=name)
            pairs.append((rows[ROOT], rows[folder]))
    rows, ratios = [row for pair in pairs for row in pair], against.ratios(pairs)
    print(report.table(rows), "", against.table(ratios, options.against), sep="\n")
    return {"rows": [asdict(row) for row in rows], "against": options.against, "ratios": ratios}


def main(words=None):
    options = options_from(words)
    raise_descriptor_limit(MAX_CONNECTIONS + 100)
    gc.disable()  # A pause of the driver's would count against the server.
    results = event_loop.run(beside_a_commit(options) if options.against else beside_the_peers(options))
    machine = {"python": platform.python_version(), "system": platform.system(), "cores": usable_cores()}
    document = {**machine, "seconds": options.seconds, "think": options.think, **results}
    options.json.parent.mkdir(parents=True, exist_ok=True)
    options.json.write_text(json.dumps(document, indent=1) + "\n")
    print(f"As JSON: {options.json}")


if __name__ == "__main__":
    main()
