"""The one table of which key usually asks for which action.

Everything else knows actions by name only. It also gives buttons their words, and the help
screen its rows.
"""

from dataclasses import dataclass

from hexfront.text.translation import tr_noop


@dataclass(frozen=True)
class Binding:
    action: str
    """No two bindings have the same."""
    keys: tuple[str, ...]
    """Such as `e`, `f1`, `enter` or `ctrl+shift+z`."""
    label: str
    """On its button."""
    help: str
    """Its row on the help screen. Bindings with the same words share a row."""
    group: str
    repeats: bool = False
    """Whether holding the key repeats it."""


_STEP_BACK, _STEP_ON = ("comma", "less"), ("period", "greater")
"""They are shown as < and >, so typing those must work too."""

_MENUS, _TYPING, _GENERAL = tr_noop("Menus"), tr_noop("Typing"), tr_noop("General")
_BOARD, _ORDERS, _ARMY = tr_noop("Board"), tr_noop("Orders"), tr_noop("Army")
_REPLAY, _REVIEW = tr_noop("Replay"), tr_noop("Review")
_DIRECTIONS = ("left", "up", "down", "right")

CONTROLS = (
    Binding("press", ("enter", "space"), "", tr_noop("Press the button"), _MENUS),
    *(
        Binding(f"focus_{way}", (way,), "", tr_noop("Move the focus"), _MENUS, True)
        for way in _DIRECTIONS
    ),
    Binding("focus_next", ("tab",), "", tr_noop("Next, previous control"), _MENUS, True),
    Binding("focus_previous", ("shift+tab",), "", tr_noop("Next, previous control"), _MENUS, True),
    Binding("page_back", ("pageup",), "", tr_noop("A page back, on"), _MENUS, True),
    Binding("page_on", ("pagedown",), "", tr_noop("A page back, on"), _MENUS, True),
)
"""They work the controls of any menu or dialog, and come before its screen's own."""

TYPING = (
    Binding("erase", ("backspace",), "", tr_noop("Erase a letter"), _TYPING, True),
    Binding("type_space", ("space",), "", tr_noop("Type a space"), _TYPING),
    Binding("paste", ("ctrl+v", "shift+insert"), "", tr_noop("Paste"), _TYPING),
    Binding("new_letter", (), "", tr_noop("Add a letter"), _TYPING),
    Binding("letter_back", (), "", tr_noop("Change the last letter"), _TYPING, True),
    Binding("letter_on", (), "", tr_noop("Change the last letter"), _TYPING, True),
)

GENERAL = (
    Binding("back", ("escape",), tr_noop("Back"), tr_noop("Cancel, or open the menu"), _GENERAL),
    Binding("help", ("f1",), tr_noop("Help"), tr_noop("This help"), _GENERAL),
    Binding("all_actions", ("f4",), "", tr_noop("List all that can be done"), _GENERAL),
    Binding(
        "full_screen",
        ("f11", "alt+enter"),
        tr_noop("Full screen"),
        tr_noop("Full screen"),
        _GENERAL,
    ),
)

BOARD = (
    *(
        Binding(f"cursor_{way}", (way,), "", tr_noop("Move the cursor"), _BOARD, True)
        for way in _DIRECTIONS
    ),
    *(
        Binding(f"pan_{way}", (f"shift+{way}",), "", tr_noop("Pan"), _BOARD, True)
        for way in _DIRECTIONS
    ),
    Binding("zoom_in", ("plus",), "+", tr_noop("Zoom in, out"), _BOARD, True),
    Binding("zoom_out", ("minus",), "−", tr_noop("Zoom in, out"), _BOARD, True),
    Binding("fit", ("f",), tr_noop("Fit"), tr_noop("Show the whole map"), _BOARD),
    Binding("speed", ("a",), tr_noop("Speed"), tr_noop("Animation speed"), _BOARD),
    Binding("menu", ("f10",), tr_noop("Menu"), tr_noop("Menu"), _GENERAL),
    Binding("objective", ("o",), tr_noop("Briefing"), tr_noop("Briefing and objective"), _GENERAL),
    Binding("guide", ("u",), tr_noop("Units"), tr_noop("Unit guide"), _GENERAL),
    Binding("log", ("l",), tr_noop("Log"), tr_noop("Log of the last turns"), _GENERAL),
)

OFFICERS = (
    Binding(
        "officers", ("k",), tr_noop("Officers"), tr_noop("Officers and their powers"), _GENERAL
    ),
)
"""Only in a battle that has any."""

BATTLE = (
    Binding("pick", ("enter", "space"), "", tr_noop("Select, move, confirm"), _ORDERS),
    Binding("next_unit", ("n", "tab"), tr_noop("Next unit"), tr_noop("Next ready unit"), _ORDERS),
    Binding("previous_unit", ("shift+n", "shift+tab"), "", tr_noop("Previous ready unit"), _ORDERS),
    Binding("next_target", ("x",), tr_noop("Target"), tr_noop("Aim at the next target"), _ORDERS),
    Binding("next_site", ("b",), tr_noop("Build"), tr_noop("Build at the next site"), _ORDERS),
    Binding("danger", ("d",), tr_noop("Danger"), tr_noop("Danger overlay"), _ORDERS),
    Binding("undo", ("z", "ctrl+z"), tr_noop("Undo"), tr_noop("Undo"), _ORDERS),
    Binding("redo", ("y", "ctrl+y", "ctrl+shift+z"), tr_noop("Redo"), tr_noop("Redo"), _ORDERS),
    Binding("end_turn", ("e",), tr_noop("End turn"), tr_noop("End the turn"), _ORDERS),
    Binding("skip", ("s",), tr_noop("Skip"), tr_noop("Skip to your turn"), _ORDERS),
    Binding("save", ("ctrl+s",), tr_noop("Save"), tr_noop("Save"), _GENERAL),
)

ARMY = (
    Binding("group", ("m",), tr_noop("Army"), tr_noop("Choose units to march"), _ARMY),
    Binding("group_all", ("ctrl+a",), tr_noop("All"), tr_noop("Choose all that are ready"), _ARMY),
    Binding("sleep", ("s",), tr_noop("Sleep"), tr_noop("Sleep or wake"), _ARMY),
    Binding(
        "delegate",
        ("shift+e",),
        tr_noop("Officer moves the rest"),
        tr_noop("Officer moves the rest"),
        _ARMY,
    ),
)

REPLAY = (
    Binding("play", ("space",), tr_noop("Play"), tr_noop("Play or pause"), _REPLAY),
    Binding("step_back", _STEP_BACK, tr_noop("← Step"), tr_noop("Step back, on"), _REPLAY, True),
    Binding("step_on", _STEP_ON, tr_noop("Step →"), tr_noop("Step back, on"), _REPLAY, True),
    Binding("turn_back", ("pageup",), tr_noop("« Turn"), tr_noop("A turn back, on"), _REPLAY, True),
    Binding("turn_on", ("pagedown",), tr_noop("Turn »"), tr_noop("A turn back, on"), _REPLAY, True),
    Binding("to_start", ("home",), tr_noop("Start"), tr_noop("To the start, the end"), _REPLAY),
    Binding("to_end", ("end",), tr_noop("End"), tr_noop("To the start, the end"), _REPLAY),
    Binding("viewpoint", ("v",), tr_noop("View"), tr_noop("Whose view of the fog"), _REPLAY),
    Binding("take_over", ("enter",), tr_noop("Take over"), tr_noop("Play on from here"), _REPLAY),
)

REVIEW = (
    Binding("review", ("e",), tr_noop("Review"), tr_noop("Review: chances and mistakes"), _REVIEW),
    Binding("previous_mistake", ("shift+n",), "←", tr_noop("A turning point back, on"), _REVIEW),
    Binding("next_mistake", ("n",), "→", tr_noop("A turning point back, on"), _REVIEW),
    Binding(
        "other_turn",
        ("b",),
        tr_noop("As played"),
        tr_noop("The better turn, or as played"),
        _REVIEW,
    ),
    Binding(
        "retry",
        ("y",),
        tr_noop("Retry from here"),
        tr_noop("Retry from the turning point"),
        _REVIEW,
    ),
)

ONLINE = (
    Binding("chat", ("f2",), tr_noop("Chat"), tr_noop("Chat"), _GENERAL),
    Binding(
        "players", ("f3",), tr_noop("Players"), tr_noop("Players, invites and votes"), _GENERAL
    ),
)

LESSON = (
    Binding(
        "lesson_back", ("backspace",), tr_noop("Go back"), tr_noop("Back a tutorial step"), _ORDERS
    ),
)

_MAIN, _LAYERS, _WHAT_IF = tr_noop("Inspector"), tr_noop("Inspector's layers"), tr_noop("What if")
INSPECTOR = (
    Binding("inspect", ("i",), tr_noop("Inspect"), tr_noop("The AI's reasons"), _MAIN),
    Binding("hint", ("h",), tr_noop("Hint"), tr_noop("Hint, for the selected unit if any"), _MAIN),
    Binding("numbers", ("shift+h",), tr_noop("Numbers"), tr_noop("A hint's numbers"), _MAIN),
    Binding("run", ("p",), tr_noop("Run"), tr_noop("Run or pause"), _MAIN),
    Binding(
        "take_back", _STEP_BACK, tr_noop("← Step"), tr_noop("A decision back, on"), _MAIN, True
    ),
    Binding("decide", _STEP_ON, tr_noop("Step →"), tr_noop("A decision back, on"), _MAIN, True),
    Binding("take_back_turn", ("pageup",), tr_noop("« Turn"), tr_noop("A turn back, on"), _MAIN),
    Binding("decide_turn", ("pagedown",), tr_noop("Turn »"), tr_noop("A turn back, on"), _MAIN),
    Binding(
        "slower", ("bracketleft",), tr_noop("Slower"), tr_noop("Run slower, faster"), _MAIN, True
    ),
    Binding(
        "faster", ("bracketright",), tr_noop("Faster"), tr_noop("Run slower, faster"), _MAIN, True
    ),
    Binding("examine", ("j",), "", tr_noop("Ask this unit, compare this hex"), _MAIN),
    Binding("last_move", ("q",), tr_noop("Last move"), tr_noop("Why the unit came here"), _MAIN),
    Binding("export", ("f12",), tr_noop("Export"), tr_noop("Export the position"), _MAIN),
    Binding(
        "store_test", ("f8",), tr_noop("Store as a test"), tr_noop("Store it as a test"), _MAIN
    ),
    Binding("debug", ("f9",), tr_noop("Debug mode"), tr_noop("Debug mode: lift the fog"), _MAIN),
    *(
        Binding(name, (name.lower(),), name, tr_noop("Geography, risk, total"), _LAYERS)
        for name in "GRT"
    ),
    Binding("heat", ("1",), tr_noop("Heat"), tr_noop("Heat, wedge, goal and path"), _LAYERS),
    Binding("wedge", ("2",), tr_noop("Wedge"), tr_noop("Heat, wedge, goal and path"), _LAYERS),
    Binding("course", ("3",), tr_noop("Goal"), tr_noop("Heat, wedge, goal and path"), _LAYERS),
    Binding(
        "threats", ("4",), tr_noop("Threats"), tr_noop("Threats, army's goals, reasons"), _LAYERS
    ),
    Binding(
        "army", ("5",), tr_noop("Army's goals"), tr_noop("Threats, army's goals, reasons"), _LAYERS
    ),
    Binding(
        "reasons", ("6",), tr_noop("Reasons"), tr_noop("Threats, army's goals, reasons"), _LAYERS
    ),
    Binding("coordinates", ("c",), tr_noop("Coordinates"), tr_noop("Coordinates"), _LAYERS),
    Binding(
        "what_if", ("w",), tr_noop("What if"), tr_noop("Edit a copy of the position"), _WHAT_IF
    ),
    Binding("put_here", ("m",), "", tr_noop("Move the unit here (or drag it)"), _WHAT_IF),
    Binding("less_hp", ("bracketleft",), "− hp", tr_noop("Less, more hp"), _WHAT_IF, True),
    Binding("more_hp", ("bracketright",), "+ hp", tr_noop("Less, more hp"), _WHAT_IF, True),
    Binding(
        "remove", ("delete", "backspace"), tr_noop("Remove"), tr_noop("Remove the unit"), _WHAT_IF
    ),
    Binding("undo_edit", ("z", "ctrl+z"), tr_noop("Undo"), tr_noop("Undo an edit"), _WHAT_IF),
)

_PAGES = tr_noop("Inspector's pages")
PAGES = (
    Binding("move_page", ("7",), tr_noop("Move"), tr_noop("One move, the plan, compare"), _PAGES),
    Binding("plan", ("8",), tr_noop("Plan"), tr_noop("One move, the plan, compare"), _PAGES),
    Binding("compare", ("9",), tr_noop("Compare"), tr_noop("One move, the plan, compare"), _PAGES),
    Binding("page_earlier", ("shift+x",), "←", tr_noop("Through the plan: back, on"), _PAGES, True),
    Binding("page_later", ("x",), "→", tr_noop("Through the plan: back, on"), _PAGES, True),
    Binding("ghosts", ("0",), tr_noop("Reply"), tr_noop("The expected reply as ghosts"), _PAGES),
)
ENEMY_PLAN = (
    Binding("enemy_plan", ("v",), tr_noop("Enemy"), tr_noop("What the enemy AI would do"), _ORDERS),
)
PUZZLE = (
    Binding(
        "puzzle_hint",
        ("h",),
        tr_noop("Show a step"),
        tr_noop("Show a step of the solution"),
        _ORDERS,
    ),
    Binding(
        "start_again",
        ("backspace",),
        tr_noop("Start again"),
        tr_noop("Start the puzzle again"),
        _ORDERS,
    ),
)

_ON_THE_BOARD = *BOARD, *OFFICERS, *GENERAL
CONTEXTS: dict[str, tuple[Binding, ...]] = {
    tr_noop("Battle"): (
        *BATTLE,
        *ARMY,
        *ENEMY_PLAN,
        *LESSON,
        *ONLINE,
        *_ON_THE_BOARD,
        *INSPECTOR[:3],
    ),
    tr_noop("Replay"): (*REPLAY, *REVIEW, *_ON_THE_BOARD, *INSPECTOR[:1]),
    tr_noop("Inspector"): (*INSPECTOR, *PAGES, *BATTLE, *_ON_THE_BOARD),
    tr_noop("Puzzle"): (*PUZZLE, *BATTLE, *_ON_THE_BOARD),
    tr_noop("Menus"): (*CONTROLS, *GENERAL),
    tr_noop("Typing"): (*TYPING, *CONTROLS[:1], *GENERAL[:1]),
}
"""The bindings that can be in use together."""

BINDINGS = {each.action: each for context in CONTEXTS.values() for each in context}

PAD: dict[str, tuple[str, ...]] = {
    **{way: (f"focus_{way}", f"cursor_{way}") for way in _DIRECTIONS},
    **{f"look_{way}": (f"pan_{way}",) for way in _DIRECTIONS},
    "a": ("press", "pick", "play"),
    "b": ("back",),
    "x": ("next_unit", "erase", "review"),
    "y": ("next_target", "new_letter", "next_mistake"),
    "leftshoulder": ("undo", "page_back", "step_back", "letter_back"),
    "rightshoulder": ("next_site", "page_on", "step_on", "letter_on"),
    "lefttrigger": ("zoom_out",),
    "righttrigger": ("zoom_in",),
    "leftstick": ("group", "paste"),
    "rightstick": ("fit",),
    "start": ("end_turn", "skip", "take_over"),
    "back": ("all_actions",),
}
"""What each button of a controller asks for, by pyglet's names."""
