"""Choosing where to stand."""

from tests.ai.terms.situation import INDIFFERENT, RESTLESS, VETERANS, Situation

SITUATIONS = [
    Situation(
        "cover",
        "a tank with nothing to do waits in the forest",
        """
        ...f....
        red tank 1,0
        blue lifter 7,0
        """,
        ["wedge", INDIFFERENT],
        "1,0 moves to 3,0",
    ),
    Situation(
        "repair",
        "a damaged tank picks its own town over a neutral one",
        """
        ........
        red tank 2,0 hp=6
        red town 4,0
        neutral town 0,0
        blue lifter 7,0
        set funds_red=20
        """,
        ["wedge", *VETERANS],
        "2,0 moves to 4,0",
    ),
    Situation(
        "support",
        "a tank with nothing to do joins its friend",
        """
        ..........
        red tank 5,0
        red tank 0,0
        blue lifter 9,0
        """,
        [INDIFFERENT],
        "5,0 moves to 1,0",
    ),
    Situation(
        "battery",
        "a howitzer sets up where it has the barge in range",
        """
        =====~~~
        red howitzer 1,0
        blue barge 7,0
        """,
        [INDIFFERENT],
        "1,0 moves to 4,0",
    ),
    Situation(
        "guard",
        "a tank stands on its HQ before infantry can get there",
        """
        ....m..
        red tank 1,0
        red town 0,0
        red hq 3,0
        blue infantry 5,0
        """,
        [INDIFFERENT, *VETERANS],
        "1,0 moves to 3,0",
    ),
    Situation(
        "guard",
        "of two towns, a lifter stands on the one that infantry could reach",
        """
        ..........
        red lifter 3,0
        red town 0,0
        red town 6,0
        blue infantry 9,0
        """,
        [INDIFFERENT],
        "3,0 moves to 6,0",
    ),
    Situation(
        "blockade",
        "a tank parks on the enemy's factory, and not on its town",
        """
        ..........
        red tank 3,0
        blue town 1,0
        blue factory 5,0
        blue lifter 9,0
        """,
        [INDIFFERENT],
        "3,0 moves to 5,0",
    ),
    Situation(
        "make way",
        "a tank leaves the town that its infantry has come to capture",
        """
        ...~~~
        red tank 1,0
        red infantry 0,0
        neutral town 1,0
        blue lifter 5,0
        """,
        [INDIFFERENT],
        "1,0 moves to 2,0",
    ),
    Situation(
        "make way",
        "a tank leaves the last free hex of its factory",
        """
        ...~~~
        red tank 1,0
        red factory 0,0
        red tank 0,0
        blue lifter 5,0
        """,
        VETERANS,
        "1,0 moves to 2,0",
    ),
    Situation(
        "make way",
        "weak infantry leaves the bridge to the tank",
        """
        .~.~~~
        .#.~~~
        .~.~~~
        red infantry 1,1 hp=2
        red tank 0,0
        blue lifter 5,0
        """,
        VETERANS,
        "1,1 moves to 0,1 or 0,2 or 2,0 or 2,1 or 2,2",
    ),
    Situation(
        "ally's target",
        "a tank leaves the flak to the ally who moves next, and kills what only it can reach",
        """
        ============
        red tank 6,0
        blue tank 0,0
        green flak 4,0 hp=4
        green infantry 9,0 hp=2
        green infantry 11,0 arrives=9
        set teams=red+blue
        """,
        VETERANS,
        "6,0 attacks 9,0",
    ),
    Situation(
        "rest",
        "a tank with no goal does not wander",
        """
        ..........
        red tank 3,0
        blue lifter 9,0
        """,
        VETERANS,
        "3,0 stays",
    ),
    Situation(
        "whim",
        "with two hexes alike, some seeds move",
        """
        ..~~
        red tank 1,0
        blue lifter 3,0
        """,
        [RESTLESS],
        "1,0 moves to 0,0",
        seeds=[2, 4, 8],  # only the seed tells a whim from its reverse
    ),
    Situation(
        "whim",
        "with two hexes alike, other seeds stay",
        """
        ..~~
        red tank 1,0
        blue lifter 3,0
        """,
        [RESTLESS],
        "1,0 stays",
        seeds=[0, 1, 3],
    ),
]
