"""Advancing, fighting and keeping out of harm's way."""

from tests.ai.terms.situation import (
    CARELESS,
    INDIFFERENT,
    LEVELS,
    UNHURRIED,
    VETERANS,
    Situation,
    only_in_fog,
)

SITUATIONS = [
    Situation(
        "G",
        "a tank drives as far as it can toward a distant enemy",
        """
        ================
        red tank 2,0
        blue infantry 15,0
        """,
        ["wedge", *VETERANS],
        "2,0 moves to 6,0 or 7,0",
    ),
    Situation(
        "R",
        "a lifter flies out to sea, where the flak cannot hit it",
        """
        ==~~~
        red lifter 1,0
        blue flak 0,0
        """,
        ["wedge", *VETERANS],
        "1,0 moves to 3,0 or 4,0",
    ),
    Situation(
        "attack",
        "a tank fires on a barge, which cannot fire back",
        """
        ====~
        red tank 3,0
        blue barge 4,0
        """,
        LEVELS,
        "3,0 attacks 4,0",
    ),
    Situation(
        "capture",
        "infantry takes the town that it walks to",
        """
        ======
        red infantry 0,0
        neutral town 2,0
        blue lifter 5,0
        """,
        LEVELS,
        "0,0 captures 2,0",
    ),
    Situation(
        "tempo",
        "a cautious player keeps its tank out of range of the guns",
        """
        ============
        red tank 2,0
        blue howitzer 9,0
        blue howitzer 10,0
        """,
        ["veteran-defensive"],
        "2,0 moves to 3,0 or 4,0 or 5,0",
    ),
    Situation(
        "tempo",
        "far ahead in force, a tank drives into range of the gun",
        """
        ================
        red tank 6,0
        red tank 0,0
        red tank 1,0
        red tank 2,0
        red tank 3,0
        blue howitzer 13,0 hp=5
        """,
        ["veteran", "veteran-aggressive"],
        "6,0 moves to 10,0 or 11,0",
    ),
    Situation(
        "role",
        "a tank's role makes it fire, even when damage counts for nothing",
        """
        ====~
        red tank 3,0
        blue barge 4,0
        """,
        [CARELESS],
        "3,0 attacks 4,0",
    ),
    Situation(
        "gang",
        "rockets pick the barge that their fellows can finish, not its twin",
        """
        ==~=~
        red rockets 3,0
        red rockets 0,0
        blue barge 4,0 hp=5
        blue barge 2,0 hp=5
        """,
        [INDIFFERENT],
        "3,0 attacks 2,0",
    ),
    Situation(
        "unseen",
        "in fog, a tank with no foot units to follow does not dash ahead",
        """
        ====================
        red tank 0,0
        blue hq 19,0
        blue infantry 18,0
        set fog=true
        """,
        [UNHURRIED],
        "0,0 moves to 1,0 or 2,0",
    ),
    Situation(
        "unseen",
        "in fog, a tank keeps behind its infantry",
        """
        ====================
        red tank 0,0
        red infantry 3,0
        blue hq 19,0
        blue infantry 18,0
        set fog=true
        """,
        [UNHURRIED],
        "0,0 moves to 1,0 or 2,0",
    ),
    Situation(
        "hidden fire",
        "a tank backs away from where an enemy like it should be",
        """
        ==========
        red tank 3,0
        blue hq 7,0
        blue infantry 9,0
        set fog=true
        """,
        [only_in_fog(fire=0.25)],
        "3,0 moves to 0,0",
    ),
    Situation(
        "concealment",
        "infantry with a guessed enemy close by steps into the forest, not onto the hill",
        """
        xhxxxxxx
        x.~.....
        xfxxxxxx
        red infantry 1,1
        blue hq 4,1
        blue infantry 7,1
        set fog=true
        """,
        [only_in_fog(concealment=0.7)],
        "1,1 moves to 1,2",
    ),
    Situation(
        "scouting",
        "infantry climbs the mountain to look, before the gun moves",
        """
        ...m~~~...
        red infantry 2,0
        red howitzer 0,0
        blue hq 7,0
        blue infantry 9,0
        set fog=true
        """,
        [only_in_fog(scouting=0.4)],
        "2,0 moves to 3,0",
    ),
    Situation(
        "screen",
        "a gun keeps its distance from a tank that only a dying squad holds back",
        """
        xxxxxxxxxxxxxxxx
        ================
        xxxxxxxxxxxxxxxx
        red howitzer 2,1
        red infantry 7,1 hp=1 stance=hold
        blue tank 11,1
        blue howitzer 10,1 hp=3 stance=hold
        """,
        ["veteran"],
        "2,1 moves to 4,1",
    ),
    Situation(
        "cohesion",
        "a tank falls back from two others toward its friends",
        """
        ...................
        red tank 9,0
        red tank 1,0 acted
        red tank 0,0 acted
        blue tank 12,0
        blue tank 13,0
        """,
        [INDIFFERENT],
        "9,0 moves to 4,0",
    ),
    Situation(
        "lookahead",
        "infantry turns back from a town to bar the road, or the howitzer would die",
        """
        xxx.xxxx
        xxx.xxxx
        xxx.xxxx
        xxx.xxxx
        xxx.xxxx
        xxxmxxxx
        ========
        red infantry 3,4
        neutral town 3,0
        red howitzer 1,6 hp=7 stance=hold
        blue tank 7,6
        """,
        ["commander"],
        "3,4 moves to 3,5 or 2,6 or 3,6 or 4,6",
    ),
]
