"""The objectives, and the search."""

from tests.ai.terms.situation import PLAYING_TO_WIN, Situation

# Without a budget there is no search, so the term alone must find the move.
UNSEARCHING = ("veteran", {"search": {"budget": 0}})

SITUATIONS = [
    Situation(
        "points",
        "a tank hits the capturer of the deciding key building, and not the dearer gun",
        """
        .........
        red tank 4,0
        neutral town 0,0 key
        blue infantry 0,0 hp=7 capture_progress=10
        blue howitzer 8,0 hp=8
        set points_to_win=3 points_blue=2
        """,
        [UNSEARCHING],
        "4,0 attacks 0,0",
    ),
    Situation(
        "headquarters",
        "a tank hits the raider on its HQ, and not the dearer gun",
        """
        .........
        red tank 4,0
        red hq 0,0
        blue infantry 0,0
        blue howitzer 8,0 hp=8
        """,
        [UNSEARCHING],
        "4,0 attacks 0,0",
    ),
    Situation(
        "race",
        "infantry boards a halftrack for a town that is two turns' walk away",
        """
        ==========
        red infantry 0,0
        red halftrack 1,0
        neutral town 8,0
        blue lifter 9,0
        """,
        [("veteran", {"geography": {"peak": 0.0}, "place": {"whim": 0.0, "support": 0.0}})],
        "0,0 moves to 1,0",
    ),
    Situation(
        "deadline",
        "in the last round a capturer passes up a kill for the town that puts its side ahead",
        """
        ..x.
        neutral town 0,0
        red infantry 0,0 capture_progress=10
        blue howitzer 1,0 hp=2
        blue tank 3,0
        set round_limit=1
        """,
        [UNSEARCHING],
        "0,0 captures 0,0",
    ),
    Situation(
        "search",
        "a tank leaves an easy kill to stand on the exit that the enemy's vip could reach",
        """
        ...........
        ...........
        ...........
        red tank 3,1
        blue exit 6,1
        blue jet 10,1 vip
        blue howitzer 0,1 hp=3
        """,
        PLAYING_TO_WIN,
        "3,1 moves to 6,1",
    ),
]
