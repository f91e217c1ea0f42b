"""An exported position holds what its players had seen, and had not yet been asked about."""

import json

import pytest

from hexfront.authoring.maps import load_map
from hexfront.cli.opening import open_match
from hexfront.errors import BadFile
from hexfront.local.game import Game
from hexfront.players.seat import Seat
from hexfront.rules.commands import EndTurn, Order
from hexfront.rules.events import Attacked
from hexfront.session.match import Match
from tests.support import position, unit_at


def test_a_bot_is_told_of_the_fight_that_it_saw_just_before_the_export(app):
    """The bundled levels revise their estimate of a hidden army by the attacks that they see."""
    from hexfront.ui.inspector.report import write_report

    state = position("......\nred tank 0,0\nblue tank 1,0\nset fog=true")
    match = Match(state, dict.fromkeys((0, 1), Seat("veteran")))
    tank, enemy = unit_at(state, 0, 0), unit_at(state, 1, 0)
    match.command(Order(tank.id, tank.cell, "attack", enemy.cell))
    match.command(EndTurn())
    seen = match.view(match.now).events
    assert any(isinstance(event, Attacked) for event in seen)

    report = write_report("A fight", match.seeds, match.now, match.seats[1], None)
    explained, played = open_match(report.map, "veteran").match, Game.from_map(report.map)
    resumed = Game.from_save(played.save("a fight"))
    for each in (explained, played.match, resumed.match):
        assert each.view(each.now).events == seen

    side_file = report.map.with_name("position.position.hexsave")
    save = json.loads(side_file.read_text())
    del save["checksum"]
    next(e for e in save["start_news"]["blue"] if "damage" in e)["damage"] = 99
    side_file.write_text(json.dumps(save))
    with pytest.raises(BadFile, match=r"start_news\.blue\[\d\]\.damage"):
        load_map(report.map)
