"""The `airfilm` command."""

import os
import signal
import sys

from airfilm import _core


def main() -> None:
    # Python's handlers would hold these signals back until the command has finished.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    sys.exit(_core.run_command_line([os.fsencode(word) for word in sys.argv]))


if __name__ == "__main__":
    main()
