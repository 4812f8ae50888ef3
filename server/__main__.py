"""`python -m server` is the `lastcall` command."""

import sys

from server.cli import main

# A spawned worker process imports this module again, under another name.
if __name__ == "__main__":
    sys.exit(main())
