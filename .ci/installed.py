"""Check an installed Hexfront from outside its checkout: it must bring its own data and players."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

HEXFRONT = Path(sys.executable).with_name("hexfront")


def hexfront(*arguments):
    done = subprocess.run([HEXFRONT, *arguments], stdout=subprocess.PIPE, text=True, check=True)
    return done.stdout


maps = json.loads(hexfront("list", "--json"))["maps"]
skirmish = next(each for each in maps if each["group"] == "skirmish")
assert Path(skirmish["path"]).is_relative_to(Path(sys.prefix).resolve()), skirmish
name = skirmish["name"]

games = json.loads(hexfront("arena", name, "--players", "veteran,idle", "--games", "2", "--json"))
assert [game["winner"] for game in games["games"]] == ["red", "blue"], games["games"]

with tempfile.TemporaryDirectory() as folder:
    picture, new_map = Path(folder, "ratings.png"), Path(folder, "new.tmx")
    hexfront("explain", name, "--png", picture)
    assert picture.read_bytes().startswith(b"\x89PNG")
    hexfront("new", new_map)
    hexfront("check", new_map)
print(f"The installed game plays and draws {name}, and starts a new map.")
