"""Where `rummy` starts. The imports come late, since Ctrl-C during them would print a traceback."""

import sys

from rummy_tools.cli import INTERRUPTED


def main() -> None:
    try:
        from rummy_tools.cli.main import run

        run()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


if __name__ == "__main__":
    main()
