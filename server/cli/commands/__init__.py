"""One module for each subcommand of `lastcall`, with `configure(parser)` and `run(options)`."""
