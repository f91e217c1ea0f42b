"""Starting from an icon, where there is no terminal in which to say what went wrong."""

import ctypes
import io
import subprocess
import sys
import traceback
from contextlib import redirect_stderr, redirect_stdout, suppress

from hexfront import cli
from hexfront.errors import BadFile
from hexfront.files.atomic import write_atomically
from hexfront.paths import user_data

_LINES_SHOWN = 8
_MB_ICONERROR = 0x10
_ALERT = 'on run texts\ndisplay alert "Hexfront" message (item 1 of texts) as critical\nend run'


def main() -> None:
    """As the command. If it fails, a message box has its last lines, and a file all of them."""
    output, status = io.StringIO(), object()
    with redirect_stdout(output), redirect_stderr(output):
        try:
            cli.main()
        except SystemExit as end:
            status = end.code
        except Exception:
            traceback.print_exc()
    if status:
        lines = output.getvalue().splitlines()[-_LINES_SHOWN:]
        with suppress(BadFile):
            report = user_data() / "last-error.txt"
            write_atomically(report, output.getvalue().encode(errors="backslashreplace"))
            lines += ["", f"This is kept in {report}"]
        _show("\n".join(lines))
        sys.exit(1)


def _show(words: str) -> None:
    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, words, "Hexfront", _MB_ICONERROR)
    else:
        subprocess.run(["osascript", "-e", _ALERT, "--", words])
