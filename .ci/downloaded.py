"""Use a download as a player would: `downloaded.py ARCHIVE FOLDER [OTHER_LAUNCHER]`.

It is unpacked in FOLDER, and needs a display. A zip is run under Wine. Its network game is
against the other launcher, or else against itself.
"""

import hashlib
import json
import os
import re
import resource
import shutil
import subprocess
import sys
import time
from pathlib import Path

archive, folder = Path(sys.argv[1]), Path(sys.argv[2]).absolute()
on_windows = archive.suffix == ".zip"
place, home = folder / "Mes jeux d'été", folder / "home"
kept = [name for name in os.environ if name in ("DISPLAY", "XAUTHORITY") or name[:4] == "WINE"]
settings = {name: os.environ[name] for name in kept}
settings |= {"HOME": str(home), "PATH": "/usr/bin:/bin", "LANG": "C.UTF-8"}
settings |= {"PYTHONHOME": "/another/python"}
# Under Wine, Python's streams must be pipes.
streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)


def start(*command, **more):
    """Windows writes to a pipe in its own code page."""
    return subprocess.Popen(command, cwd=home, env=settings | more, errors="replace", **streams)


def output_of(process):
    output, errors = process.communicate(timeout=900)
    assert process.returncode == 0, f"{process.args} failed:\n{output}{errors}"
    return output


def hexfront(*arguments, **more):
    return output_of(start(*launcher, *arguments, **more))


def until(condition, what):
    for _ in range(1200):
        if found := condition():
            return found
        time.sleep(0.25)
    sys.exit(f"It never came about that {what}.")


def contents():
    return {path: path.lstat().st_mtime_ns for path in place.rglob("*")}


def cpu_seconds():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def window():
    search = ["xdotool", "search", "--onlyvisible", "--name", "^Hexfront$"]
    assert game.poll() is None, game.communicate()
    return subprocess.run(search, capture_output=True).stdout


digest = hashlib.sha256(archive.read_bytes()).hexdigest()
assert Path(f"{archive}.sha256").read_text().split() == [digest, archive.name]
home.mkdir(parents=True)
shutil.unpack_archive(archive, place)
(top,) = place.iterdir()
launcher = ["wine", top / "bin/hexfront.exe"] if on_windows else [top / "hexfront"]
assert "pytmx" in (top / "licences/libraries.txt").read_text().lower()
assert "PERMISSION & CONDITIONS" in (top / "licences/Liberation Sans.txt").read_text()
as_unpacked = contents()

before = cpu_seconds()
hexfront("explain", "three-bridges", "--ai", "marshal", "--json", HEXFRONT_CACHE="cache")
assert not (home / "cache").exists(), "The shipped machine code was not used."
took = "" if on_windows else f", in {cpu_seconds() - before:.1f} s of CPU"  # Wine hides that
print(f"marshal plays its first turn with no compiling{took}.")

manual = (Path(__file__).parent.parent / "docs/bots.md").read_text("utf-8")
(home / "bot.py").write_text(re.search("```python\n(.*?)```", manual, re.DOTALL)[1])
options = "--players", "bot.py,idle", "--games", "2", "--jobs", "2", "--rounds", "2", "--json"
games = json.loads(hexfront("arena", "ash-ford", *options))["games"]
assert len(games) == 2 and "forfeit" not in {each["reason"] for each in games}, games
print("The arena's workers play a bot from a file.")

hexfront("new", "map.tmx")
tiled = home / ("tiled.bat" if on_windows else "tiled")
tiled.write_text("#!/bin/sh\n" * (not on_windows) + "hexfront check map.tmx && mkdir checked\n")
tiled.chmod(0o755)
hexfront("edit", "map.tmx", HEXFRONT_TILED=r".\tiled.bat" if on_windows else "./tiled")
until((home / "checked").exists, "Tiled found the game")
print("Tiled's commands find the game.")

options = "--players", "remote,remote", "--port", "0", "--json"
host = start(*launcher, "host", "ash-ford", *options)
try:
    red, blue = json.loads(host.stdout.readline() or output_of(host))["invites"].values()
    other = sys.argv[3:] or launcher
    players = [
        start(*launcher, "join", red, "--as", "veteran", "--json"),
        start(*other, "join", blue, "--as", "recruit", "--json"),
    ]
    ends = [json.loads(output_of(each)) for each in (*players, host)]
finally:
    host.kill()
assert len({(end["winner"], end["rounds"], end["state_hash"]) for end in ends}) == 1, ends
print(f"A network game ends alike for all: {ends[0]['winner']} wins in {ends[0]['rounds']} rounds.")

shutil.copy(next(home.rglob("*.hexsave")), home / "a game.hexsave")
game = start(*(["wine", top / "Hexfront.exe"] if on_windows else launcher), "a game.hexsave")
try:
    until(window, "the window opened")
    if on_windows:
        query = "wine", "reg", "query", r"HKCU\Software\Classes\.hexsave"
        until(lambda: start(*query).wait() == 0, "saves were registered")
        start("wineserver", "--kill").wait()  # only that of this prefix
    else:
        until((home / ".local/share/applications/hexfront.desktop").exists, "it joined the menu")
        game.terminate()
        output_of(game)
finally:
    game.kill()
assert contents() == as_unpacked, "It wrote in its own folder."
print("The window opens a save, and nothing is written in the download's folder.")
