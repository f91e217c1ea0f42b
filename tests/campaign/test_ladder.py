"""Duels move the player's rating, once each, and only by their own efforts."""

import pytest

from hexfront.campaign import ladder
from hexfront.local.duels import duel_start, duel_with
from hexfront.local.game import Game
from hexfront.rules.commands import EndTurn
from hexfront.session.record import MatchStep
from hexfront.session.session import Session
from hexfront.storage.skirmishes import Score, Skirmishes, read_skirmishes, skirmishes_path

PLAYER, RIVAL = 0, 1


def ended(game, loser, *aids):
    game.match.aids.update(aids)
    Session(game.match).surrender(loser)
    return game.match.record()


def duel(rival, loser, *aids):
    return ladder.settle(ended(ladder.challenge(rival), loser, *aids))


def test_a_win_raises_the_rating_promotes_and_brings_on_the_next_rival():
    assert ladder.next_rival(read_skirmishes()) == "wren"
    assert duel("wren", RIVAL).promoted
    results = read_skirmishes()
    assert (results.rating, ladder.next_rival(results)) == (800 + 240 // 2, "holt")
    assert results.rivals == {"wren": Score(won=1, fastest=1)} and not results.open_duels
    assert not duel("wren", RIVAL).promoted
    lost = duel("holt", PLAYER)
    assert lost.after.rating < lost.before.rating and ladder.next_rival(lost.after) == "holt"


def test_with_aids_a_win_is_kept_apart_and_a_loss_still_counts():
    won = duel("wren", RIVAL, "hint")
    assert (won.after.rating, won.promoted) == (800, False)
    assert won.after.rivals == {"wren": Score(won_aided=1)}
    assert ladder.next_rival(won.after) == "holt"
    assert duel("wren", PLAYER, "hint").after.rating == 800 - 240 // 2


def test_from_the_top_the_offer_is_the_first_who_is_not_beaten_without_aids():
    scores = {"wren": Score(won=1), "holt": Score(won_aided=1), "okoro": Score(won=1)}
    assert ladder.next_rival(Skirmishes(rivals=scores)) == "holt"


def test_a_duel_is_rated_from_its_save_and_only_once():
    game = ladder.challenge("pell")
    game.match.aids.add("enemy_plan")
    save = game.save("under way")
    assert ladder.settle(ended(Game.from_save(save), RIVAL)).aided
    assert ladder.settle(ended(Game.from_save(save), RIVAL)) is None
    assert read_skirmishes().rivals == {"pell": Score(won_aided=1)}


def test_no_other_game_is_rated():
    assert ladder.settle(ended(duel_with("okoro", 5), RIVAL)) is None
    assert not skirmishes_path().exists()
    assert ladder.settle(ended(ladder.challenge("okoro").reseated({1: "idle"}), RIVAL)) is None


def test_going_back_before_a_turn_that_was_answered_is_noticed():
    match = ladder.challenge("wren").match
    for _ in range(2):
        match.take(MatchStep((EndTurn(),)))
    ladder.note_round(match.state)
    entry = ladder.open_duel(read_skirmishes(), match.state, match.seats)
    replays = [ladder.replays_a_turn(entry, match.moment(step).state) for step in range(3)]
    assert replays == [True, False, False]


@pytest.mark.parametrize("seed", range(10**9, 10**9 + 10))
def test_both_sides_of_a_duel_have_the_same_army_and_can_build(seed):
    start = duel_start(seed)
    red, blue = (sorted(unit.kind for unit in start.army.of_side(side)) for side in (0, 1))
    assert red == blue
    for side in (0, 1):
        assert "factory" in {start.board.sites[cell].kind for cell in start.buildings_of(side)}
