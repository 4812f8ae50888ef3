"""`--against COMMIT`: that commit's build, and the ratios of this build's figures to its figures."""

import compileall
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from tests.bench.room.report import markdown
from tests.bench.room.servers import ROOT

FIGURES = {
    "cpu_per_update_ms": ("CPU for a viewer's update, ms", ("tables", "crowd")),
    "cpu_per_move_ms": ("all CPU for a move, ms", ("tables",)),
    "memory_mb": ("memory for a connection, MB", ("tables", "crowd", "start", "idle")),
    "longest_stall_ms": ("longest stall, ms", ("tables", "crowd", "start", "idle")),
    "last_spectator_ms": ("until the last spectator sees the game, ms", ("start",)),
}
"""By a field of `Row`: its label, and the shapes in which it is compared."""


@contextmanager
def exported(commit):
    """A temporary folder with that commit's files."""
    archive = subprocess.run(["git", "-C", ROOT, "archive", "--end-of-options", commit], capture_output=True)
    if archive.returncode:
        raise SystemExit(f"--against {commit}: {archive.stderr.decode().strip()}")
    with tempfile.TemporaryDirectory(prefix="lastcall-build-") as folder:
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        if not Path(folder, "tests/bench/room/probe.py").exists():
            raise SystemExit(f"--against {commit}: that commit has no tests/bench/room/probe.py to be measured with.")
        for root in (ROOT, folder):  # A server that compiles its own source reuses that memory, and seems to grow less.
            for package in ("engine", "server", "tui"):
                compileall.compile_dir(Path(root, package), quiet=2)
        yield Path(folder)


def ratios(pairs):
    """`pairs` has this build's row and the other's, for each round of each run. A ratio is taken within a pair."""
    runs = {}
    for ours, theirs in pairs:
        for field, (_, shapes) in FIGURES.items():
            values = getattr(ours, field), getattr(theirs, field)
            if ours.shape in shapes and all(values):
                runs.setdefault((ours.shape, ours.connections, field), []).append(values)
    return [
        {
            "shape": shape,
            "connections": connections,
            "figure": field,
            "this_build": median(ours for ours, _ in rounds),
            "other_build": median(theirs for _, theirs in rounds),
            "ratios": [ours / theirs for ours, theirs in rounds],
        }
        for (shape, connections, field), rounds in runs.items()
    ]


def table(comparisons, commit):
    lines = [["shape", "figure", "connections", "this build", commit, "median ratio", "range"]]
    for each in comparisons:
        rounds = each["ratios"]
        figures = (f"{each['connections']:,}", f"{each['this_build']:.3f}", f"{each['other_build']:.3f}")
        spread = f"{min(rounds):.2f} to {max(rounds):.2f}"
        lines.append([each["shape"], FIGURES[each["figure"]][0], *figures, f"{median(rounds):.2f}", spread])
    return markdown(lines)
