"""The `rummy` command, with a module for each subcommand."""

INTERRUPTED = 130  # The exit status that shells give to Ctrl-C.
