"""Carriers, vips and guards."""

from tests.ai.terms.situation import INDIFFERENT, LEVELS, VETERANS, Situation

SITUATIONS = [
    Situation(
        "board",
        "infantry boards the barge to reach a town overseas",
        """
        ..b~~~~b...
        red infantry 1,0
        red barge 3,0
        neutral town 9,0
        blue lifter 10,0
        """,
        [INDIFFERENT],
        "1,0 moves to 3,0",
    ),
    Situation(
        "unload",
        "a barge puts its infantry ashore by the town",
        """
        ~~~~....
        red barge 1,0
        red infantry 1,0 aboard
        neutral town 5,0
        blue lifter 7,0
        """,
        ["recruit", *VETERANS],
        "1,0 unloads at 3,0",
    ),
    Situation(
        "vip",
        "a vip stops short of the gun that would kill it, though its exit lies beyond",
        """
        xxxxxxxxx.xxxxxx
        xxxxxxxxx~xxxxxx
        ================
        red tank 4,2 hp=5 vip
        red tank 0,2
        red tank 1,2
        red tank 2,2
        red exit 15,2
        blue howitzer 9,0
        """,
        VETERANS,
        "4,2 moves to 5,2",
    ),
    Situation(
        "vip",
        "a vip that could bear a shot still leaves the range of the gun",
        """
        ====~~=
        red infantry 3,0 vip
        blue howitzer 6,0 hp=5
        """,
        VETERANS,
        "3,0 moves to 0,0 or 1,0 or 2,0",
    ),
    Situation(
        "vip",
        "a vip backs away from a screen that one shot would remove",
        """
        ==============
        red halftrack 5,0 hp=4 vip
        red infantry 7,0 hp=1 stance=hold
        blue tank 9,0
        """,
        VETERANS,
        "5,0 moves to 0,0 or 1,0 or 2,0",
    ),
    Situation(
        "escape",
        "a vip leaves its cover and its friend for a distant exit",
        """
        .f............
        red tank 1,0 vip
        red tank 0,0
        red exit 12,0
        blue lifter 13,0
        """,
        VETERANS,
        "1,0 moves to 5,0 or 6,0",
    ),
    Situation(
        "exit",
        "a vip steps onto its exit rather than sink a barge",
        """
        ~=====
        red tank 1,0 vip
        red exit 5,0
        blue barge 0,0 hp=1
        blue barge 0,0 arrives=9
        """,
        ["recruit", *VETERANS],
        "1,0 moves to 5,0",
    ),
    Situation(
        "stance",
        "a guard does not go after an enemy that is out of its reach",
        """
        ================
        red tank 2,0 stance=guard
        blue infantry 15,0
        """,
        LEVELS,
        "2,0 stays",
    ),
    Situation(
        "orders",
        "a tank that is to defend its hex lets a gun at the edge of its reach be",
        """
        ........
        red tank 1,0 orders=defend
        blue howitzer 7,0 hp=2
        blue infantry 7,0 arrives=9
        """,
        ["recruit", *VETERANS],
        "1,0 stays",
    ),
    Situation(
        "objective",
        "a tank drives to the hex that wins rather than sink a barge",
        """
        ~=====
        red tank 1,0
        blue barge 0,0 hp=1
        blue barge 0,0 arrives=9
        trigger 5,0 when="red tank here" then="win red"
        """,
        VETERANS,
        "1,0 moves to 5,0",
    ),
]
