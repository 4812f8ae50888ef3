"""Copy the database to one file, while games go on."""

import argparse
from pathlib import Path

from server.store import back_up


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="where to write the copy; it must not exist yet")
    parser.add_argument(
        "--data-dir", type=Path, default=Path("data"), metavar="D", help="the server's data folder (default: ./data)"
    )
    parser.epilog = (
        "The copy holds the seeds of live games, so keep it private. "
        "To restore it: stop the server, and put the file in an empty data folder as lastcall.db."
    )


def run(options: argparse.Namespace) -> int:
    back_up(options.data_dir, options.file)
    print(f"Backed up to {options.file} ({options.file.stat().st_size:,} bytes).")
    return 0
