"""Games through a real server: turns, ends, bots, clocks, chat and votes."""

import threading
from dataclasses import replace

import pytest

from hexfront.authoring.maps import load_map
from hexfront.local.game import Game
from hexfront.net import limits
from hexfront.net.client.bot_seat import BotSeat
from hexfront.net.client.server_requests import peek
from hexfront.net.hosting import GameOffer, host_at
from hexfront.net.messages import ChatLine
from hexfront.players.decision import Decision
from hexfront.players.guard import BotFault
from hexfront.players.registry import make_player
from hexfront.players.seat import Seat
from hexfront.rules.commands import EndTurn, Order
from hexfront.rules.events import Moved, TurnBegan
from hexfront.rules.state import Outcome, state_hash
from hexfront.session.client import NotAllowed
from hexfront.session.match import Match
from hexfront.session.session import Session
from hexfront.storage.saves.files import list_saves, read_save
from hexfront_ai.sparring import Idle
from tests.authoring.tiled.test_art import arty_map
from tests.net.support import FOGGED, KEY, OPEN, game_of, give, move, until
from tests.support import DATA, frozen_rules, unit_at


def test_each_player_sees_the_others_move_and_commands_only_in_turn(network):
    red, blue = network.players()
    give(blue, EndTurn())
    assert blue.declined == "It is another player's turn."
    give(red, move(red.view, 0, 18))
    assert red.declined == "The unit cannot reach that hex."
    give(red, move(red.view, 0, 2))
    give(red, EndTurn())
    until(lambda: blue.view.to_move == 1, blue)
    assert unit_at(blue.view, 2, 0).side == 0 and len(network.stored().steps) == 2
    with pytest.raises(NotAllowed):
        blue.undo()


@pytest.mark.slow
def test_a_game_against_the_servers_bot_is_the_one_that_is_played_locally(network):

    state = load_map(DATA / "maps" / "duel-1.tmx", frozen_rules(), 0, {"fog": "true"}).state
    local = game_of(state, "veteran,wedge").match
    list(Session(local).run_bots())
    (red,) = network.players(state, "human,wedge")
    record = BotSeat(red, make_player(Seat("veteran")), 0).play()
    assert state_hash(record.present) == state_hash(local.state) and local.state.outcome


def test_after_a_surrender_each_player_has_the_whole_game_as_an_ordinary_save(network):
    invites = network.host(FOGGED)
    red, blue = network.join(invites[0], "Ada"), network.join(invites[1])
    give(red, move(red.view, 0, 2))
    blue.surrender()
    until(lambda: red.finished_game and blue.finished_game, red, blue)
    match = Match.from_record(read_save(blue.replay_file))
    assert match.state.outcome == Outcome((0,), "surrender") and not match.notice
    assert unit_at(match.moment(1).state, 2, 0) and match.map_file == ""
    assert match.record().seats[0].called == "Ada"
    assert network.join(invites[1]).replay_file == blue.replay_file and len(list_saves()) == 1


def test_a_player_who_was_away_watches_what_happened_since_their_last_command(network):
    invites = network.host()
    red = network.join(invites[0], "Ann")
    give(red, EndTurn())
    red.close()
    assert (peek(invites[0]).yours, peek(invites[1]).yours) == (False, True)
    blue = network.join(invites[1])
    until(lambda: blue.view.to_move == 1, blue)
    give(blue, move(blue.view, 19, 17))
    give(blue, EndTurn())
    assert (peek(invites[0]).round, peek(invites[1]).mover) == (2, "Ann")
    red = network.join(invites[0])
    assert unit_at(red.view, 19, 0) and red.players[0] == "Ann" and not red.at_start
    update = red.next_update()
    assert [type(event) for event in update.events] == [Moved, TurnBegan]
    assert unit_at(update.view, 17, 0) and red.next_update() is None


def test_a_rematch_needs_every_player_and_keeps_their_invites(network):
    red, blue = network.players()
    red.vote("rematch", True)
    until(lambda: red.declined == "The game is not over yet.", red)
    give(red, move(red.view, 0, 2))
    red.surrender()
    until(lambda: red.finished_game, red)
    red.vote("rematch", True)
    until(lambda: "rematch" in blue.table.seats[0].votes, blue)
    assert blue.finished_game
    blue.vote("rematch", True)
    until(lambda: not (red.view.outcome or blue.view.outcome), red, blue)
    give(red, move(red.view, 0, 1))
    network.restart()
    give(red, EndTurn())
    assert unit_at(red.view, 1, 0) and len(network.stored().steps) == 2


@pytest.mark.slow
def test_the_clock_waits_for_everyone_then_ends_turns_and_at_last_the_game(network, monkeypatch):
    monkeypatch.setattr(limits, "MISSED_TURNS", 2)
    invites = network.host(clock=1)
    red = network.join(invites[0])
    assert red.seconds_left is None
    network.join(invites[1]).close()
    until(lambda: red.finished_game, red)
    assert [step.commands for step in red.finished_game.steps] == [(EndTurn(),), (EndTurn(),), ()]
    assert red.view.outcome == Outcome((1,), "surrender")


def test_a_game_that_reaches_the_limit_of_steps_is_a_draw(network, monkeypatch):
    monkeypatch.setattr(limits, "STEPS", 6)
    (red,) = network.players(OPEN + "green tank 9,0", "human,idle,idle")
    red.surrender()
    until(lambda: red.finished_game, red)
    match = Match.from_record(read_save(red.replay_file))
    assert len(match.steps) == 7 and match.state.outcome == Outcome((), "called_off")


def test_a_thinking_bot_holds_up_neither_its_own_table_nor_another_games_bot(network, monkeypatch):
    thinking, release = threading.Event(), threading.Event()

    def ponder(self, view):
        thinking.set()
        release.wait(120)
        return Decision([EndTurn()])

    monkeypatch.setattr(Idle, "decide", ponder)
    network.callback(release.set)
    (waiting,) = network.players(players="idle,human")
    until(thinking.is_set)
    (red,) = network.players(players="human,random")
    give(red, EndTurn())
    until(lambda: red.view.round == 2, red)
    waiting.surrender()
    until(lambda: waiting.finished_game, waiting)


def test_a_joined_bot_that_breaks_the_rules_is_told_why_and_keeps_its_seat(network):
    class Lost:
        def decide(self, view):
            return Decision([Order(400, 1)])

    red, _ = network.players()
    with pytest.raises(BotFault, match="no such unit"):
        BotSeat(red, Lost(), 0).play()
    give(red, EndTurn())
    assert red.view.to_move == 1


def test_names_and_chat_stay_one_line_of_text_and_are_kept(network):
    invites = network.host()
    red, watcher = network.peer(invites[0]), network.join(invites[None], "Cy")
    red.send({"type": "rename", "name": "\x1b[2J\u202eZoë\n"})
    red.send({"type": "say", "text": "<b>'); DROP TABLE chat;--\r\n{0} %s\x00"})
    until(lambda: watcher.chat, watcher)
    watcher.say("hello")
    until(lambda: len(watcher.chat) == 2, watcher)
    network.restart()
    assert list(network.join(invites[1]).chat) == [
        ChatLine(0, "[2J Zoë", "<b>'); DROP TABLE chat;-- {0} %s"),
        ChatLine(None, "Cy", "hello"),
    ]


def test_only_the_host_can_replace_an_invite_and_only_to_an_untaken_seat(network):
    hosted = host_at(GameOffer(game_of(OPEN + "green tank 9,0"), 0), network.address, KEY)
    red = network.join(replace(hosted.invites[1], token=hosted.own.invite[-32:]))
    blue = network.join(hosted.invites[1])
    for client, side in ((blue, 2), (red, 1), (red, 2), (blue, None)):
        client.ask_invite(side)
    until(lambda: red.invites and blue.invites, red, blue)
    assert (list(red.invites), list(blue.invites)) == ([2], [None]) and red.declined
    assert network.join(red.invites[2]).side == 2
    assert network.join(blue.invites[None]).side is None


def test_a_maps_own_art_arrives_as_it_was(network, tmp_path):

    reading = load_map(arty_map(tmp_path, "x", "odd"))
    game = Game(game_of(reading.state).match, reading.art)
    blue = network.join(host_at(GameOffer(game, None), network.address, KEY).invites[1])
    assert blue.art == reading.art and len(blue.art.placements) > 40


def test_what_was_said_while_a_player_was_away_is_unread(network):
    invites = network.host()
    red, blue = network.join(invites[0]), network.join(invites[1])
    for count, (speaker, words) in enumerate([(blue, "hi"), (red, "hello"), (blue, "your go")], 1):
        speaker.say(words)
        until(lambda count=count: len(red.chat) == count, red)
    red.close()
    red = network.join(invites[0])
    assert red.unread_lines == 1
    red.unread_lines = 0
    network.server.close()
    until(lambda: red.problem, red)
    network.start()
    until(lambda: not red.problem, red)
    assert (red.unread_lines, len(red.chat)) == (0, 3)
