"""The `boardline` command, which is the Rust program in this process."""

import os
import signal
import sys

from . import _native

STANDARD_ERROR = 2


def main(script: str | None = None) -> int:
    """`script` is the installed one, which a match starts for each of its engines."""
    # Python's handler only sets a flag, which nothing would read.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # As Rust's own start does: the first file to be opened must not become a closed stream.
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= STANDARD_ERROR:
        pass
    os.close(descriptor)
    return _native.main(os.path.abspath(script or sys.argv[0]), sys.argv[1:])


def installed_script() -> str:
    from importlib import metadata

    files = metadata.files("boardline") or []
    return next(str(file.locate()) for file in files if file.name in ("boardline", "boardline.exe"))


if __name__ == "__main__":
    sys.exit(main(installed_script()))
