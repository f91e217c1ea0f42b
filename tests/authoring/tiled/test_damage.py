"""However a good map is damaged, reading it ends in a battle or in our own errors."""

import os
import random
import re
import shutil

import pytest

from hexfront.authoring.battlefield.advice import advise
from hexfront.authoring.maps import read_map
from hexfront.rules.commands import EndTurn
from hexfront.rules.execute import execute
from tests.authoring.tiled.workshop import RULES, SAMPLES

TRIES = int(os.environ.get("HEXFRONT_DAMAGE_TRIES", "25"))
ODD_VALUES = [
    *(b"", b"0", b"1", b"-1", b"2.5", b"1e99", b"nan", b"inf", b"4294967295", b"268435455"),
    *(
        b"9" * 5000,
        b"null",
        b"true",
        b"[]",
        b"{}",
        b'"x"',
        b"..",
        b"&#155;",
        b"\\u0000",
        b"\\ud800",
    ),
    *(b"tank", b"exit", b"message", b"step", b"aboard", b"arrives", b"round", b"teams", b"side"),
    *(b"class", b"tiles", b"tiles/pieces.png", b"tiles/pieces.tsx", b"tiles/red-hq-pieces.tx"),
]


def damaged(data, chance):
    lines, place = data.splitlines(keepends=True), chance.randrange(len(data) + 1)
    parts = {
        "value": rb'(?<==")[^"]*|(?<=: ")[^"]*|(?<=": )[^",\n{\[]+',
        "word": rb"\w+",
        "attribute": rb' \w+="[^"]*"|"\w+": [^,\n{\[]+,',
    }
    how = chance.choice(
        ["value"] * 6 + ["attribute"] * 2 + ["word", "line", "twice", "byte", "cut"]
    )
    if how in parts and (found := list(re.finditer(parts[how], data))):
        # The head of a file holds few values, but they matter most.
        start, end = chance.choice(found[: chance.choice((30, None))]).span()
        return (
            data[:start] + (chance.choice(ODD_VALUES) if how != "attribute" else b"") + data[end:]
        )
    if how in ("line", "twice") and lines:
        line = chance.randrange(len(lines))
        lines[line] *= 2 * (how == "twice")
        return b"".join(lines)
    return data[:place] + (chance.randbytes(1) + data[place + 1 :] if how == "byte" else b"")


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("saved-*.tm?")), ids=lambda path: path.stem)
@pytest.mark.slow
def test_damage_ends_in_a_map_or_in_our_own_error(tmp_path, sample):
    shutil.copytree(SAMPLES / "tiles", tmp_path / "tiles")
    path = shutil.copy(sample, tmp_path / sample.name)
    files, chance, refused = read_map(path, RULES).files, random.Random(sample.name), 0
    for _ in range(TRIES):
        victim = chance.choice([path, chance.choice(files)])
        data = whole = victim.read_bytes()
        for _ in range(chance.randint(1, 3)):
            data = damaged(data, chance)
        victim.write_bytes(data)
        reading = read_map(path, RULES)
        assert (reading.state is None) == any(each.level == "error" for each in reading.problems)
        assert not any(re.search("[\0-\x1f\x7f-\x9f]", each.message) for each in reading.problems)
        if reading.contents.sketch:
            list(advise(reading.contents.sketch, {}))
        if reading.state:
            execute(reading.state, EndTurn())
        refused += reading.state is None
        victim.write_bytes(whole)
    assert refused
