"""Hosting and joining in the window, against a client with none."""

from contextlib import closing

import pytest

from hexfront.net import hosting
from hexfront.net.client.bookmarks import Bookmark, list_bookmarks
from hexfront.net.client.remote_client import RemoteClient
from hexfront.net.client.server_requests import peek
from hexfront.net.invites import Invite
from hexfront.rules.commands import EndTurn
from tests.net.support import FOGGED, KEY, give, move, until
from tests.net.test_released_games import INVITES, released_folder
from tests.support import position, unit_at
from tests.ui.test_abilities import FIELD, RULES


@pytest.fixture
def window(driver, monkeypatch):
    """A driver that does not wait for the other side by itself, with a clipboard of its own."""
    copied = [""]
    monkeypatch.setattr(driver.window, "set_clipboard_text", copied.append)
    monkeypatch.setattr(driver.window, "get_clipboard_text", lambda: copied[-1])
    monkeypatch.setattr("hexfront.ui.online.host_screen.DEFAULT_PORT", 0)
    driver.patient = False
    driver.window.change_settings(animation="instant", warn_of_idle_units=False)
    driver.window.show_title()
    yield driver
    driver.window.show_title()
    hosting.stop_serving()


def wait(window, condition, *clients):
    """For a condition, or for some words on the screen."""
    holds = (lambda: condition in window.text) if isinstance(condition, str) else condition
    until(lambda: window.tick() or holds(), *clients)


def join(window, invite):
    window.window.show_joining(Bookmark(invite.text))
    wait(window, lambda: "Chat" in window.buttons)


def test_two_clicks_host_a_game_which_is_listed_and_opens_again(window):
    window.click("Host")
    assert window.spot("Play on").shown == "This computer"
    window.click("Host")
    wait(window, "Not joined yet")
    window.click("Copy invite")
    invite = Invite.find(window.window.get_clipboard_text())
    assert invite.address.host == hosting.own_server(list_bookmarks()[0].hosted).host == "127.0.0.1"
    window.click("Close")
    window.click("To battle")
    with closing(RemoteClient(invite, "Bo")) as blue:
        wait(window, "Bo is here.", blue)
        window.press("e")
        wait(window, "Bo is to move.")
        window.window.show_title()
        hosting.stop_serving()
        window.click("Your network games")
        wait(window, "Round 1: Bo is to move.")
        window.click(blue.title)
        wait(window, lambda: "Chat" in window.buttons and blue.view.to_move == 1, blue)
        give(blue, EndTurn())
        wait(window, lambda: "End turn" in window.buttons)


def test_a_game_on_the_local_network_is_encrypted(window, afar):
    window.click("Host")
    window.choose("Play on", "Local network")
    window.click("Host")
    wait(window, "Not joined yet")
    window.click("Copy invite")
    invite = Invite.find(window.window.get_clipboard_text())
    assert invite.address.fingerprint and not peek(invite).yours


def test_a_game_that_release_0_1_hosted_opens_with_a_new_invite_for_the_friend(window, afar, home):
    released_folder(home)
    window.click("Your network games")
    wait(window, "Round 1: Bo is to move.")
    window.click("Copy invite")
    assert window.window.get_clipboard_text().endswith(INVITES["serve"]["blue"][-32:])
    window.window.show_joining(next(each for each in list_bookmarks() if each.hosted))
    wait(window, lambda: "Copy invite" in window.buttons and "Away" in window.text)
    window.click("Copy invite")
    assert peek(Invite.find(window.window.get_clipboard_text())).yours


def test_the_host_screen_says_what_is_missing_and_can_use_a_server(window, network):
    window.click("Host")
    window.choose("Blue player", "Veteran")
    assert "Give a seat to a friend." in window.text and "Host" not in window.buttons
    window.choose("Blue player", "A friend")
    window.choose("Play on", "A server")
    window.choose("Turn clock", "1 day")
    window.click("Host")
    window.type(f"127.0.0.1:{network.address.port}")
    window.press("tab")
    window.window.set_clipboard_text(KEY)
    window.press("ctrl+v")
    assert KEY not in window.text
    window.press("enter")
    wait(window, "Not joined yet")
    window.click("Copy invite")
    blue = network.join(Invite.find(window.window.get_clipboard_text()))
    assert blue.table.clock == 24 * 3600
    wait(window, lambda: "1 d 0 h" in window.text or "23 h 59 m" in window.text)


def test_an_ability_is_used_over_a_network_and_its_mine_stays_a_secret(window, network):
    invites = network.host(position(f"{FIELD}red rockets 0,1\nblue tank 9,1", **RULES))
    blue = network.join(invites[1])
    join(window, invites[0])
    window.click(0, 1)
    window.click("Mine")
    window.click(1, 1)
    wait(window, "A hidden mine of Red", blue)
    wait(window, lambda: not window.screen.client.pending)
    window.press("e")
    wait(window, lambda: blue.view.to_move == 1, blue)
    assert not blue.view.mines


def test_join_play_chat_surrender_and_rematch(window, network):
    invites = network.host(FOGGED)
    blue = network.join(invites[1], "Bo")
    window.window.set_clipboard_text(f"Come and play: {invites[0].text}!")
    window.click("Join")
    window.type("Ann B")
    window.click("Join")
    wait(window, lambda: "Chat" in window.buttons and blue.players[0] == "Ann B", blue)
    window.click(0, 0)
    window.click(2, 0)
    wait(window, lambda: unit_at(window.screen.view, 2, 0))
    assert not {"Undo", "Hint"} & set(window.buttons)
    assert "Players" in window.at_most_nine_buttons()
    window.press("f2")
    window.type("good luck")
    window.press("enter")
    blue.say("and you")
    wait(window, lambda: "and you" in window.text and len(blue.chat) == 2, blue)
    assert {line.text for line in blue.chat} == {"good luck", "and you"}
    window.press("escape")
    assert not {"Save", "Restart"} & set(window.buttons)
    window.click("Surrender")
    window.click("Surrender")
    wait(window, "The replay is among your saves")
    assert "Defeat" in window.text and "Play again" not in window.buttons
    blue.vote("rematch", True)
    wait(window, "Bo asks for a rematch.")
    window.click("Rematch")
    wait(window, lambda: "End turn" in window.buttons and unit_at(window.screen.view, 0, 0))
    blue.poll(1)
    until(lambda: not blue.view.outcome, blue)
    blue.surrender()
    wait(window, "Victory")
    window.click("Replay")
    assert unit_at(window.screen.view, 19, 0)


def test_a_finished_game_is_reviewed_with_nothing_hidden(window, network):
    invites = network.host(FOGGED)
    with closing(RemoteClient(invites[1], "Bo")) as blue:
        join(window, invites[0])
        wait(window, lambda: blue.ready and "End turn" in window.buttons, blue)
        window.press("e")
        wait(window, lambda: blue.view.to_move == 1, blue)
        give(blue, EndTurn())
        blue.surrender()
        wait(window, lambda: "Graph" in window.buttons, blue)
        window.click("Review")
        wait(window, lambda: "Verdict" in window.buttons and "Looking for" not in window.text)
    assert unit_at(window.screen.view, 19, 0) and window.screen.replay.last_step == 3


def test_a_wrong_invite_says_why(window, network):
    window.click("Join")
    window.type("hello")
    window.press("enter")
    assert "not a whole invite" in window.text
    window.window.set_clipboard_text(Invite(network.address, "0" * 32).text)
    window.click("Paste")
    window.press("enter")
    wait(window, "opens no game")
    assert list_bookmarks() == []


def test_the_inspector_comes_and_goes_with_everyones_agreement(window, network):
    invites = network.host(FOGGED)
    blue = network.join(invites[1], "Bo")
    join(window, invites[0])
    blue.vote("debug", True)
    wait(window, "Bo asks for hints")
    window.press("f3")
    window.click("Agree")
    wait(window, lambda: "Hint" in window.buttons)
    window.click(0, 0)
    window.press("h")
    wait(window, lambda: window.screen.addons[0].inspection.finding)
    window.frame()
    blue.vote("debug", False)
    wait(window, lambda: "Hint" not in window.buttons and "End turn" in window.buttons)


def test_a_spectator_waits_under_fog_and_a_lost_connection_is_shown(window, network):
    invites = network.host(FOGGED)
    red = network.join(invites[0])
    window.window.show_joining(Bookmark(network.spectator_of(red).text))
    wait(window, "This battle is under fog")
    red.vote("spectators", True)
    wait(window, lambda: "Chat" in window.buttons)
    network.server.close()
    wait(window, "Trying again")
    network.start()
    give(red, move(red.view, 0, 2))
    wait(window, lambda: unit_at(window.screen.view, 2, 0))
    red.vote("spectators", False)
    wait(window, "This battle is under fog")


def test_a_returning_player_is_shown_the_chat_and_an_order_waits_for_the_server(window, network):
    invites = network.host(FOGGED)
    blue = network.join(invites[1], "Bo")
    blue.say("back tomorrow")
    until(lambda: blue.chat, blue)
    join(window, invites[0])
    wait(window, "back tomorrow")
    window.press("f2")
    window.tick()
    window.click("Close")
    assert "back tomorrow" not in window.text
    network.server.close()
    wait(window, "Trying again")
    window.click(0, 0)
    window.click(2, 0)
    wait(window, "Your order goes when the connection is back.")
    network.start()
    wait(window, lambda: unit_at(window.screen.view, 2, 0))


def test_without_fog_an_order_is_taken_back_and_the_other_side_is_told(window, network):
    invites = network.host()
    blue = network.join(invites[1], "Bo")
    join(window, invites[0])
    wait(window, lambda: window.screen.selection, blue)
    window.click(0, 0)
    window.click(2, 0)
    wait(window, lambda: "Undo" in window.buttons and unit_at(blue.view, 2, 0), blue)
    window.click("Undo")
    wait(window, lambda: unit_at(window.screen.view, 0, 0) and unit_at(blue.view, 0, 0), blue)
    wait(window, lambda: not window.screen.client.pending)
    window.screen.give(EndTurn())
    wait(window, lambda: blue.view.to_move == 1, blue)
    give(blue, move(blue.view, 19, 17))
    blue.undo()
    wait(window, "Blue takes an order back.", blue)
