"""Copy the database to one file, while games go on."""

from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter

from server.cli.parameters import Directory, parsed_by
from server.store import back_up

app = App(
    name="backup",
    version_flags=(),
    help_epilogue="The copy holds the seeds of live games, so keep it private. "
    "To restore it: stop the server, and put the file in an empty data folder as lastcall.db.",
)


@app.default
def run(
    file: Annotated[Path, parsed_by(Path, help="where to write the copy; it must not exist yet")],
    /,
    *,
    data_dir: Annotated[Directory, Parameter(help="the server's data folder")] = Path("data"),
) -> int:
    back_up(data_dir, file)
    print(f"Backed up to {file} ({file.stat().st_size:,} bytes).")
    return 0
