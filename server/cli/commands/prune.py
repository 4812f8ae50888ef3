"""Remove old matches that no account played in, while games go on."""

import time
from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter

from engine.game import Refused
from server.cli.parameters import Directory, Flag, WholeNumber
from server.store import prune

_DAY = 24 * 3600
_MOST_DAYS = 36_500

app = App(
    name="prune",
    version_flags=(),
    help_epilogue="A match in any account's history stays, and so do all tournament results. "
    "It can be stopped at any moment, and run again. The file does not shrink: new matches use the space.",
)


@app.default
def run(
    *,
    older_than: Annotated[WholeNumber, Parameter(help="only matches that ended more than this many days ago")],
    dry_run: Annotated[Flag, Parameter(help="count them, and remove nothing")] = False,
    data_dir: Annotated[Directory, Parameter(help="the server's data folder")] = Path("data"),
) -> int:
    if not 0 <= older_than <= _MOST_DAYS:
        raise Refused(f"--older-than takes 0 to {_MOST_DAYS:,} days.")
    matches = size = 0
    verb = "Would remove" if dry_run else "Removed"
    try:
        for batch in prune(data_dir, int(time.time()) - older_than * _DAY, dry_run=dry_run):
            matches, size = matches + batch.matches, size + batch.record_bytes
    except BaseException:
        if matches and not dry_run:
            print(f"Stopped after removing {matches:,}.")
        raise
    print(f"{verb} {matches:,} {'match' if matches == 1 else 'matches'} of guests and bots ({size:,} bytes).")
    return 0
