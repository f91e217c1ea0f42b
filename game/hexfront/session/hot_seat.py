"""Which of the people at one screen should be looking at it, and what each has yet to read."""

from hexfront.rules.events import Told
from hexfront.rules.state import State
from hexfront.session.moment import Moment


def has_secrets(state: State) -> bool:
    """Whether there is fog, or a side has mines or can lay them."""
    scenario = state.scenario
    if scenario.fog or state.mines:
        return True
    for side in scenario.sides if state.rules.has_abilities else ():
        kinds = {*scenario.for_sale[side], *(unit.kind for unit in state.army.of_side(side))}
        grants = (grant for kind in kinds for grant in scenario.repertoires[side][kind].values())
        if (officer := scenario.officer(side)) and "mine" in officer.power.verbs:
            return True
        if any("mine" in grant.ability.verbs for grant in grants):
            return True
    return False


class HotSeat:
    """Decides who should be looking, when several people share one screen."""

    def __init__(self, sides: tuple[int, ...]) -> None:
        self.sides = sides
        self._seated = False
        """Whether the viewer is known to be the one looking at the screen."""
        self._unread: dict[int, list[Told]] = {side: [] for side in sides}

    def still_in(self, state: State) -> list[int]:
        return [side for side in self.sides if not state.sides[side].out]

    def first_viewer(self, state: State) -> int | None:
        """The person who is to move or, failing that, who moved last."""
        sides = self.still_in(state)
        return max([side for side in sides if side <= state.to_move] or sides, default=None)

    def needs_hand_over(self, state: State, viewer: int | None) -> bool:
        scenario = state.scenario
        rivals = len({scenario.teams[side] for side in self.still_in(state)}) > 1
        if state.outcome or not (rivals and state.to_move in self.sides and has_secrets(state)):
            return False
        return not (self._seated and scenario.allied(viewer, state.to_move))

    def take_seat(self, state: State, viewer: int | None) -> int | None:
        """The next viewer. Others' turns are seen by whoever is in the seat, if anyone is left."""
        self._seated = True
        if state.outcome:
            return viewer
        if state.to_move in self.sides:
            return state.to_move
        return viewer if self.still_in(state) else None

    def post_messages(self, moment: Moment) -> None:
        for side in self.still_in(moment.state):
            self._unread[side] += [event for event in moment.seen[side] if isinstance(event, Told)]

    def next_message(self, viewer: int | None) -> Told | None:
        """One that has been on the screen counts as read by everyone there."""
        if viewer is None or not self._unread[viewer]:
            return None
        told = self._unread[viewer][0]
        self._unread = {side: [m for m in box if m != told] for side, box in self._unread.items()}
        return told
