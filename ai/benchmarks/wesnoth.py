"""Times the peer: Battle for Wesnoth's default AI, from Debian's wesnoth-1.16-core."""

import os
import random
import re
import shutil
import subprocess
import tempfile
from itertools import pairwise
from pathlib import Path

_TERRAIN = ["Gg"] * 30 + ["Gs^Fp"] * 7 + ["Hh"] * 4 + ["Mm"] * 2 + ["Ww"] * 2 + ["Gg^Vh"]
_ROSTER = ["Spearman", "Bowman", "Cavalryman", "Heavy Infantryman", "Mage"]
_FLAGS = (
    "--nogui --nosound --nomusic --nodelay --multiplayer --scenario peer"
    " --controller 1:ai --controller 2:ai --exit-at-end --rng-seed 1"
)
_STAMP = """
[event]
name={event}
first_time_only=no
[lua]
code=<< std_print("STAMP {tag} " .. os.clock() .. " "
  .. #wesnoth.units.find_on_map{{side=wesnoth.current.side}}) >>
[/lua]
[/event]"""


def milliseconds_a_unit(units: int, width: int, height: int, turns: int) -> float | None:
    """CPU time for each unit that starts a turn, or None if Wesnoth is not installed."""
    program = shutil.which("wesnoth-1.16", path=os.environ["PATH"] + os.pathsep + "/usr/games")
    if not program:
        return None
    with tempfile.TemporaryDirectory() as home:
        addon = Path(home, "data/add-ons/peer")
        addon.mkdir(parents=True)
        (addon / "_main.cfg").write_text(_scenario(units, width, height, turns))
        quiet = {"HOME": home, "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
        command = [program, "--userdata-dir", home, *_FLAGS.split()]
        run = subprocess.run(command, capture_output=True, text=True, env=os.environ | quiet)
    stamps = re.findall(r"STAMP (start|end) (\S+) (\d+)", run.stdout + run.stderr)
    played = [(a, b) for a, b in pairwise(stamps) if (a[0], b[0]) == ("start", "end")]
    if not played:
        raise RuntimeError(f"Wesnoth played no turn:\n{run.stderr[-2000:]}")
    seconds = sum(float(end[1]) - float(start[1]) for start, end in played)
    return 1000 * seconds / sum(int(start[2]) for start, _ in played)


def _scenario(units: int, width: int, height: int, turns: int) -> str:
    dice = random.Random(1)
    rows = (", ".join(dice.choice(_TERRAIN) for _ in range(width + 2)) for _ in range(height + 2))
    board, sides = "\n".join(rows), ""
    for side, step in ((1, -1), (2, 1)):
        front = width // 2 + step * 6
        army = "".join(
            f"[unit]\ntype={_ROSTER[i % 5]}\nx={front + step * (2 * i // height)}\n"
            f"y={2 * i % height + 1}\n[/unit]\n"
            for i in range(units)
        )
        sides += (
            f"[side]\nside={side}\ncontroller=ai\nteam_name=t{side}\nno_leader=yes\n"
            f"defeat_condition=no_units_left\nfaction_lock=yes\nfaction=Custom\n{army}[/side]\n"
        )
    stamps = _STAMP.format(event="turn refresh", tag="start")
    stamps += _STAMP.format(event="side turn end", tag="end")
    return (
        f'[multiplayer]\nid=peer\nname=peer\nturns={turns}\nmap_data="{board}"\n'
        f"{sides}{stamps}\n[/multiplayer]\n"
    )
