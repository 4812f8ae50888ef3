"""One module for each subcommand of `lastcall`, as a cyclopts `app` whose functions return the exit status."""
