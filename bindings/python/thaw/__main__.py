"""The `thaw` command, which is a native program inside the package."""

import os
import signal
import sys


def main() -> None:
    """Becomes that program."""
    # Python ignores these, and the program would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    folder = os.path.join(os.path.dirname(__file__), "native")
    library = os.environ.get("THAW_LIBRARY")
    program = os.path.join(os.path.dirname(library) if library else folder, "thaw")
    os.execv(program, [program, *sys.argv[1:]])


if __name__ == "__main__":
    main()
