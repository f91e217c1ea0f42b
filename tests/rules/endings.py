"""Small battles that turn on traps and on who wins at once, for the tests of both engines."""

from typing import NamedTuple

ROAD = "..........\n" * 3
TANKS = ROAD + "red tank 0,1 name=Holt\nblue infantry 9,2\n"
MINES = "region 2,0 name=mines area='2,1 2,2'\n"
CONVOY = ROAD + MINES + "red tank 0,1 name=Convoy vip\nblue infantry 9,2\n"
FLOOD = "region 0,1 name=low area='9,2 5,0'\ntrigger 0,0 when='round 2' then='terrain sea in low'\n"
TAKE_THE_TOWN = "town 5,0\nobjective 0,0 text=Town when='red town'\n"
A_ROUND = ["end", "end"]


class Ending(NamedTuple):
    text: str
    moves: list
    """Each is "end", or the arguments of `Battle.order`."""
    result: str | None


ENDINGS = {
    "an objective is undone at the round limit": Ending(
        TANKS + TAKE_THE_TOWN + "set round_limit=1", A_ROUND, "blue by round_limit"
    ),
    "an ally's objective is undone at the round limit": Ending(
        TANKS + TAKE_THE_TOWN + "green tank 0,0\nset round_limit=1\nset teams=red+green",
        [*A_ROUND, "end"],
        "blue by round_limit",
    ),
    "both have an objective undone at the round limit": Ending(
        TANKS
        + TAKE_THE_TOWN
        + "objective 0,0 text=It when='blue town' side=blue\nset round_limit=1",
        A_ROUND,
        "nobody by round_limit",
    ),
    "only a bonus and a caution are open at the round limit": Ending(
        TANKS + "objective 0,0 text=Go when='Holt at 5,0' bonus\n"
        "objective 0,0 text=Live fails='no Holt'\nset round_limit=1",
        A_ROUND,
        "red by round_limit",
    ),
    "the last round's point meets the objective": Ending(
        TANKS + "red town 5,0 key\nobjective 0,0 text=Hold when='points red 1'\nset round_limit=1",
        A_ROUND,
        "red by objectives",
    ),
    "the last round's point fails the leader's objective": Ending(
        TANKS + "green tank 5,2\nred town 5,0 key\nobjective 0,0 text=No fails='points red 1'\n"
        "set round_limit=1",
        [*A_ROUND, "end"],
        "green by round_limit",
    ),
    "an objective fails on the way to the exit": Ending(
        CONVOY + "red exit 4,1\nobjective 0,0 text=Care fails='Convoy enters mines'",
        [((0, 1), (4, 1))],
        "blue by failed",
    ),
    "an objective fails on the exit itself": Ending(
        CONVOY + "red exit 2,1\nobjective 0,0 text=Care fails='Convoy in mines'",
        [((0, 1), (2, 1))],
        "blue by failed",
    ),
    "a failed side's exit does not win for its ally": Ending(
        CONVOY + "red exit 2,1\nobjective 0,0 text=Care fails='Convoy in mines'\n"
        "green tank 5,0\nset teams=red+green",
        [((0, 1), (2, 1))],
        None,
    ),
    "a mine lies on the exit": Ending(
        CONVOY + "red exit 2,1\ntrigger 0,0 when='Convoy enters mines' then='destroy Convoy'",
        [((0, 1), (2, 1))],
        "blue by vip",
    ),
    "a trigger on the exit gives the enemy the win": Ending(
        CONVOY + "red exit 2,1\ntrigger 0,0 when='Convoy enters mines' then='win blue'",
        [((0, 1), (2, 1))],
        "blue by story",
    ),
    "the blow that sets off a win also fails an objective": Ending(
        TANKS + "blue infantry 1,1 hp=1 name=Envoy\nobjective 0,0 text=Spare fails='no Envoy'\n"
        "trigger 0,0 when='no blue unit at 1,1' then='win red'",
        [((0, 1), None, "attack", (1, 1))],
        "blue by failed",
    ),
    "killing the enemy's vip fails an objective": Ending(
        TANKS + "blue infantry 1,1 hp=1 name=Envoy vip\nobjective 0,0 text=Spare fails='no Envoy'",
        [((0, 1), None, "attack", (1, 1))],
        "nobody by failed",
    ),
    "a script's win stands, whatever its own effects then set off": Ending(
        TANKS + "trigger 0,0 when='Holt at 1,1' then='remove Holt; win red'\n"
        "objective 0,0 text=Live fails='no Holt'",
        [((0, 1), (1, 1))],
        "red by story",
    ),
    "a script's loss stands, though the winner has left the field": Ending(
        TANKS + "trigger 0,0 when='Holt at 1,1' then='remove Holt; lose blue'",
        [((0, 1), (1, 1))],
        "red by story",
    ),
    "two enemies survive the same round": Ending(
        TANKS + "set survive=blue:1,red:1", A_ROUND, "nobody by survive"
    ),
    "both armies drown": Ending(TANKS + FLOOD, A_ROUND, "nobody by rout"),
    "three armies drown": Ending(
        TANKS + FLOOD + "green tank 5,0", [*A_ROUND, "end"], "nobody by rout"
    ),
    "a vip and the other's last unit drown": Ending(
        TANKS.replace("9,2", "9,2 vip") + FLOOD + "blue tank 7,0", A_ROUND, "nobody by rout"
    ),
    "both vips drown": Ending(
        TANKS.replace("9,2", "9,2 vip").replace("Holt", "Holt vip") + FLOOD,
        A_ROUND,
        "nobody by vip",
    ),
    "a script puts both out": Ending(
        TANKS + "trigger 0,0 when='turn blue' then='lose red; lose blue'",
        ["end"],
        "nobody by story",
    ),
    "a unit that trips the alarm does not get to kill the vip": Ending(
        TANKS + MINES + "blue infantry 5,1 hp=1 vip\n"
        "trigger 0,0 when='red unit enters mines' then='set alarm'\n"
        "trigger 0,0 when='flag alarm' then='lose red'",
        [((0, 1), (4, 1), "attack", (5, 1))],
        "blue by story",
    ),
}

MINEFIELD = (
    TANKS + MINES + "red tank 0,0\nblue infantry 5,1\n"
    "trigger 0,0 when='red unit enters mines' then='destroy red unit in mines; say Mines!' repeat\n"
)
BEACH = """
    bbb.
    ~~~~
    red barge 0,1
    red infantry 0,1 aboard group=marines
    red infantry 0,1 aboard group=marines
    blue infantry 3,0
"""
COUNTING = """
    region 0,0 name=shore area="1,0 2,0"
    trigger 0,0 when='{} enters shore' then='add landed 1' repeat
"""
CHAIN_LINKS = (
    "when='flag f{0}' then='set f{1}'",
    "when='flag f0 {1}' then='add f0 1'",
    "when='flag f0 and funds red {0}' then='funds red +1'",
)
