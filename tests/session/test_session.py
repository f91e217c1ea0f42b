"""A session with no window: as a server tells it to each person, and as one hot seat."""

from concurrent.futures import Future

import pytest

from hexfront.errors import BadFile
from hexfront.players.decision import Decision
from hexfront.players.seat import Seat
from hexfront.rules.commands import EndTurn, IllegalCommand, Order
from hexfront.rules.events import Moved, SideOut
from hexfront.rules.state import Outcome
from hexfront.session.client import Forfeit, NotAllowed
from hexfront.session.local_client import LocalClient
from hexfront.session.match import Match
from hexfront.session.replay import Replay
from hexfront.session.session import Session
from hexfront.storage.saves.files import decode_save, encode_save
from tests.support import position, unit_at

FAR_APART = """
    ....................
    red tank 0,0
    blue tank 19,0
    set fog=true
"""
IN_THE_OPEN = FAR_APART.replace("fog=true", "fog=false")
THREE_SIDES = FAR_APART + "green tank 10,0"


def session_of(players, text=FAR_APART, write_autosave=None):
    seats = dict(enumerate(map(Seat, players.split(","))))
    return Session(Match(position(text), seats), write_autosave)


def drive(client, column, to):
    client.send(Order(unit_at(client.view, column, 0).id, client.view.board.cell((to, 0))))


def updates(client):
    return list(iter(client.next_update, None))


def changes_of(session):
    session.listen((changes := []).append)
    return changes


def test_each_side_is_told_only_what_it_saw():
    session = session_of("human,human")
    changes, before = changes_of(session), session.match.now
    drive(LocalClient(session), 0, 2)
    ours, theirs = (changes[0].told_to(side, before.view_for(side)) for side in (0, 1))
    assert [type(event) for event in ours.events] == [Moved] and unit_at(ours.view, 2, 0)
    assert theirs is None


def test_a_person_commands_only_in_their_turn_and_only_legally():
    client = LocalClient(session := session_of("human,idle"))
    with pytest.raises(NotAllowed):
        session.command(1, EndTurn())
    with pytest.raises(IllegalCommand):
        drive(client, 0, 18)
    assert session.match.steps == updates(client) == []
    client.send(EndTurn())
    with pytest.raises(NotAllowed):
        client.send(EndTurn())


def test_under_fog_only_its_own_team_learns_why_a_side_forfeits():
    session = session_of("human,human,human", text=THREE_SIDES)
    changes, before = changes_of(session), session.match.now
    session.forfeit(why := "moved its tank at 0,0 too far")
    told = [changes[0].told_to(side, before.view_for(side)).forfeit for side in (0, 1)]
    assert told == [Forfeit(0, why), Forfeit(0, "broke the rules")]


def test_a_side_surrenders_out_of_turn_and_a_save_keeps_that():
    session = session_of("human,human,human", text=THREE_SIDES)
    drive(LocalClient(session), 0, 2)
    news = session.match.now.news(0)
    session.surrender(1)
    state = session.match.state
    assert state.sides[1].out and state.to_move == 0 and not state.outcome
    assert session.match.now.news(0) == (*news, SideOut(1, "surrender"))
    with pytest.raises(IllegalCommand):
        session.surrender(1)
    session.surrender(2)
    again = Match.from_record(decode_save(encode_save(session.match.record()).decode(), "save"))
    assert again.steps == session.match.steps and not again.notice
    assert again.state.outcome == Outcome((0,), "surrender")


def test_a_surrender_in_its_own_turn_passes_the_turn_on():
    session = session_of("human,human,human", text=THREE_SIDES)
    LocalClient(session).surrender()
    assert session.match.state.to_move == 1


def test_an_undo_comes_as_a_jump_and_leaves_the_log():
    client = LocalClient(session_of("human,idle", IN_THE_OPEN))
    drive(client, 0, 2)
    client.undo()
    moved, undone = updates(client)
    assert (moved.jumped, undone.jumped) == (False, True) and unit_at(undone.view, 0, 0)
    assert not any(isinstance(event, Moved) for event in client.recent_events())


def test_rivals_at_one_screen_hand_over_under_fog():
    client = LocalClient(session_of("human,human"))
    client.take_seat()
    assert not client.needs_hand_over
    client.send(EndTurn())
    assert updates(client)[0].view.viewer == 0 and client.needs_hand_over
    assert client.take_seat() and client.view.viewer == 1 and not client.needs_hand_over


def test_bots_run_until_a_person_is_to_move():
    session = session_of("idle,idle,human", text=THREE_SIDES)
    assert [before.state.to_move for before, _ in session.run_bots()] == [0, 1]
    assert session.match.human_to_move


def test_a_debugger_may_keep_a_bots_step_waiting():
    class Gate:
        open = False

        def wants_reasons(self):
            return True

        def allows(self, decision):
            return self.open

    client, gate = LocalClient(session_of("idle,idle")), Gate()
    client.debug.pace_with(gate)
    client.advance(60)
    assert client.held and not updates(client)
    gate.open = True
    client.advance(60)
    assert updates(client)[0].view.to_move == 1 and not client.held


def test_an_illegal_answer_forfeits_and_the_finished_game_is_shown_whole():
    client = LocalClient(session := session_of("idle,human"))
    forfeit = session.play_bot(lambda: Decision([Order(99, 0)]))
    assert "NO_SUCH_UNIT" in forfeit.reason and updates(client)[0].forfeit == forfeit
    assert client.finished_game.present.outcome.winners == (1,)


def test_each_turn_is_autosaved_once():
    written = []
    client = LocalClient(session_of("human,human", write_autosave=written.append))
    drive(client, 0, 2)
    client.send(EndTurn())
    client.autosave()
    assert [len(record.steps) for record in written] == [2]


def test_a_failed_autosave_is_reported_and_play_goes_on():
    def full_disk(record):
        (writing := Future()).set_exception(BadFile("the disk is full"))
        return writing

    client = LocalClient(session_of("human,human", write_autosave=full_disk))
    client.send(EndTurn())
    (update,) = updates(client)
    assert (update.view.to_move, update.autosave_problem) == (1, "the disk is full")


def test_a_replay_goes_anywhere_and_leaves_the_game_alone():
    session = session_of("idle,idle")
    list(session.run_bots(before_round=3))
    replay = Replay(session.match)
    assert replay.turn_starts == [0, 1, 2, 3, 4]
    assert (replay.go_to(3).view.round, replay.go_to(0).view.round) == (2, 1)
    assert replay.step_on().view.to_move == 1 and len(session.match.steps) == 4


def test_the_replay_of_a_hot_seat_game_opens_on_the_view_of_the_side_to_move():
    session = session_of("human,human")
    session.command(0, EndTurn())
    assert Replay(session.match).viewer == 1
