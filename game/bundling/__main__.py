"""The command, which builds one archive and its checksum."""

import argparse
import hashlib
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from bundling import compiling, contents, launchers
from bundling.layout import PROJECT, SYSTEMS, Layout

MOST_BYTES = 150 * 10**6


def build(system: str, out: Path) -> Path:
    compiling.check_host(system)
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        layout = Layout(system, Path(scratch, f"hexfront-{PROJECT['version']}-{system}"))
        print("Fetching Python and the libraries ...", file=sys.stderr)
        contents.add_python(layout)
        helper = contents.python_for_this_computer(layout)
        contents.add_libraries(layout, helper)
        contents.prune(layout)
        launchers.add_launchers(layout)
        print("Compiling ...", file=sys.stderr)
        compiling.add_bytecode(layout, helper)
        compiling.add_machine_code(layout)
        print("Packing ...", file=sys.stderr)
        archive = _pack(layout)
        archive = Path(shutil.move(archive, out / archive.name))
    with archive.open("rb") as file:
        line = f"{hashlib.file_digest(file, 'sha256').hexdigest()}  {archive.name}\n"
    Path(f"{archive}.sha256").write_bytes(line.encode())
    if (size := archive.stat().st_size) > MOST_BYTES:
        sys.exit(f"{archive} has {size:,} bytes, and may have {MOST_BYTES:,}.")
    return archive


def _pack(layout: Layout) -> Path:
    """Windows opens a zip by itself, and the others need the links and modes that a tar keeps."""
    top = layout.top
    if layout.system == "windows":
        return Path(shutil.make_archive(str(top), "zip", top.parent, top.name))

    def anonymous(member: tarfile.TarInfo) -> tarfile.TarInfo:
        member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
        member.mode = 0o755 if member.mode & 0o100 else 0o644
        return member

    # With gzip, that for Linux would pass the limit.
    with tarfile.open(archive := Path(f"{top}.tar.xz"), "w:xz", preset=1) as tar:
        tar.add(top, top.name, filter=anonymous)
    return archive


if __name__ == "__main__":
    parser = argparse.ArgumentParser("game/bundle.py", description="Build a download of Hexfront.")
    parser.add_argument("system", choices=SYSTEMS)
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")
    arguments = parser.parse_args()
    try:
        print(build(arguments.system, arguments.out))
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"The archive cannot be built: {error}")
