"""The rules' arithmetic, on plain numbers, so that the compiled simulation can use it too."""

MAX_HP = 10
NO_FLANK = 100


def damage(power: int, hp: int, cover: int, flank_percent: int = NO_FLANK) -> int:
    """The hp that a blow takes. It is worked out in whole numbers, so a half always rounds up."""
    return max(1, (power * flank_percent * (hp + 2) + 600) // 1200 - cover)


def capture_gain(hp: int, capture: int) -> int:
    """The progress that one turn adds to a capture. `capture` is the bonus of the unit's kind."""
    return hp + capture


def strike_span(farthest: int, move: int, moves_or_fires: int) -> int:
    """The farthest that a unit can strike in one turn, over open road."""
    return farthest + (0 if moves_or_fires else move)


def repair_gain(rate: int, hp: int) -> int:
    """The hp that one turn's repair gives back, if it can be paid for."""
    return min(rate, MAX_HP - hp)


def repair_bill(rate: int, hp: int, price: int, funds: int) -> tuple[int, int]:
    """The hp that these funds can repair in one turn, and what that costs."""
    gain = min(repair_gain(rate, hp), funds * MAX_HP // price)
    return gain, -(-gain * price // MAX_HP)


def drain(funds: int, percent: int) -> int:
    """What a side loses of its unspent funds as its turn ends. It is rounded up."""
    return -(-funds * percent // 100)


def bounded_sum(number: int, amount: int) -> int:
    """Funds, points or a flag after an effect, which takes none below 0 or above a billion."""
    return max(0, min(number + amount, max(number, 1_000_000_000)))


def clock(round_number: int, side: int) -> int:
    """A number for that side's turn in that round, which rises by 4 in each round."""
    return 4 * round_number + side


def heading(x: int, z: int) -> tuple[int, int]:
    """The step, as cube x and z, that points most nearly along this vector."""
    best, most = (0, -1), -1
    for step in ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)):
        along = x * step[0] + z * step[1] + (x + z) * (step[0] + step[1])
        if along > most:
            best, most = step, along
    return best
