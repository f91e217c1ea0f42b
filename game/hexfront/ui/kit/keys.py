"""The one table of which key usually asks for which action.

Everything else knows actions by name only. It also gives buttons their words, and the help
screen its rows. The translators' template takes those words from `BINDINGS`.
"""

from dataclasses import dataclass

from hexfront.text.translation import tr_noop


@dataclass(frozen=True)
class Binding:
    """An action's usual keys, and its words."""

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
    Binding("press", ("enter", "space"), "", "Press the button", _MENUS),
    *(Binding(f"focus_{way}", (way,), "", "Move the focus", _MENUS, True) for way in _DIRECTIONS),
    Binding("focus_next", ("tab",), "", "Next, previous control", _MENUS, True),
    Binding("focus_previous", ("shift+tab",), "", "Next, previous control", _MENUS, True),
    Binding("page_back", ("pageup",), "", "A page back, on", _MENUS, True),
    Binding("page_on", ("pagedown",), "", "A page back, on", _MENUS, True),
)
"""They work the controls of any menu or dialog, and come before its screen's own."""

TYPING = (
    Binding("erase", ("backspace",), "", "Erase a letter", _TYPING, True),
    Binding("type_space", ("space",), "", "Type a space", _TYPING),
    Binding("paste", ("ctrl+v", "shift+insert"), "", "Paste", _TYPING),
    Binding("new_letter", (), "", "Add a letter", _TYPING),
    Binding("letter_back", (), "", "Change the last letter", _TYPING, True),
    Binding("letter_on", (), "", "Change the last letter", _TYPING, True),
)

GENERAL = (
    Binding("back", ("escape",), "Back", "Cancel, or open the menu", _GENERAL),
    Binding("help", ("f1",), "Help", "This help", _GENERAL),
    Binding("all_actions", ("f4",), "", "List all that can be done", _GENERAL),
    Binding("full_screen", ("f11", "alt+enter"), "Full screen", "Full screen", _GENERAL),
)

BOARD = (
    *(Binding(f"cursor_{way}", (way,), "", "Move the cursor", _BOARD, True) for way in _DIRECTIONS),
    *(Binding(f"pan_{way}", (f"shift+{way}",), "", "Pan", _BOARD, True) for way in _DIRECTIONS),
    Binding("zoom_in", ("plus",), "+", "Zoom in, out", _BOARD, True),
    Binding("zoom_out", ("minus",), "−", "Zoom in, out", _BOARD, True),
    Binding("fit", ("f",), "Fit", "Show the whole map", _BOARD),
    Binding("speed", ("a",), "Speed", "Animation speed", _BOARD),
    Binding("menu", ("f10",), "Menu", "Menu", _GENERAL),
    Binding("objective", ("o",), "Briefing", "Briefing and objective", _GENERAL),
    Binding("guide", ("u",), "Units", "Unit guide", _GENERAL),
    Binding("log", ("l",), "Log", "Log of the last turns", _GENERAL),
)

OFFICERS = (Binding("officers", ("k",), "Officers", "Officers and their powers", _GENERAL),)
"""Only in a battle that has any."""
ARMIES = (Binding("armies", ("t",), "Armies", "The armies' cards", _GENERAL),)
WEATHER = (Binding("weather", ("w",), "Weather", "The weather to come", _GENERAL),)
ABILITIES = (Binding("next_ability", ("q",), "Ability", "Aim the next ability", _ORDERS),)
"""These too are only in a battle that has any. An open inspector takes their keys."""

BATTLE = (
    Binding("pick", ("enter", "space"), "", "Select, move, confirm", _ORDERS),
    Binding("next_unit", ("n", "tab"), "Next unit", "Next ready unit", _ORDERS),
    Binding("previous_unit", ("shift+n", "shift+tab"), "", "Previous ready unit", _ORDERS),
    Binding("next_target", ("x",), "Target", "Aim at the next target", _ORDERS),
    Binding("next_site", ("b",), "Build", "Build at the next site", _ORDERS),
    Binding("danger", ("d",), "Danger", "Danger overlay", _ORDERS),
    Binding("undo", ("z", "ctrl+z"), "Undo", "Undo", _ORDERS),
    Binding("redo", ("y", "ctrl+y", "ctrl+shift+z"), "Redo", "Redo", _ORDERS),
    Binding("end_turn", ("e",), "End turn", "End the turn", _ORDERS),
    Binding("skip", ("s",), "Skip", "Skip to your turn", _ORDERS),
    Binding("save", ("ctrl+s",), "Save", "Save", _GENERAL),
)

ARMY = (
    Binding("group", ("m",), "Army", "Choose units to march", _ARMY),
    Binding("group_all", ("ctrl+a",), "All", "Choose all that are ready", _ARMY),
    Binding("sleep", ("s",), "Sleep", "Sleep or wake", _ARMY),
    Binding("delegate", ("shift+e",), "Officer moves the rest", "Officer moves the rest", _ARMY),
)

REPLAY = (
    Binding("play", ("space",), "Play", "Play or pause", _REPLAY),
    Binding("step_back", _STEP_BACK, "← Step", "Step back, on", _REPLAY, True),
    Binding("step_on", _STEP_ON, "Step →", "Step back, on", _REPLAY, True),
    Binding("turn_back", ("pageup",), "« Turn", "A turn back, on", _REPLAY, True),
    Binding("turn_on", ("pagedown",), "Turn »", "A turn back, on", _REPLAY, True),
    Binding("to_start", ("home",), "Start", "To the start, the end", _REPLAY),
    Binding("to_end", ("end",), "End", "To the start, the end", _REPLAY),
    Binding("viewpoint", ("v",), "View", "Whose view of the fog", _REPLAY),
    Binding("take_over", ("enter",), "Take over", "Play on from here", _REPLAY),
)

REVIEW = (
    Binding("review", ("e",), "Review", "Review: chances and mistakes", _REVIEW),
    Binding("previous_mistake", ("shift+n",), "←", "A turning point back, on", _REVIEW),
    Binding("next_mistake", ("n",), "→", "A turning point back, on", _REVIEW),
    Binding("other_turn", ("b",), "As played", "The better turn, or as played", _REVIEW),
    Binding("retry", ("y",), "Retry from here", "Retry from the turning point", _REVIEW),
)

ONLINE = (
    Binding("chat", ("f2",), "Chat", "Chat", _GENERAL),
    Binding("players", ("f3",), "Players", "Players, invites and votes", _GENERAL),
)

LESSON = (Binding("lesson_back", ("backspace",), "Go back", "Back a tutorial step", _ORDERS),)

_MAIN, _LAYERS, _WHAT_IF = tr_noop("Inspector"), tr_noop("Inspector's layers"), tr_noop("What if")
INSPECTOR = (
    Binding("inspect", ("i",), "Inspect", "The AI's reasons", _MAIN),
    Binding("hint", ("h",), "Hint", "Hint, for the selected unit if any", _MAIN),
    Binding("numbers", ("shift+h",), "Numbers", "A hint's numbers", _MAIN),
    Binding("run", ("p",), "Run", "Run or pause", _MAIN),
    Binding("take_back", _STEP_BACK, "← Step", "A decision back, on", _MAIN, True),
    Binding("decide", _STEP_ON, "Step →", "A decision back, on", _MAIN, True),
    Binding("take_back_turn", ("pageup",), "« Turn", "A turn back, on", _MAIN),
    Binding("decide_turn", ("pagedown",), "Turn »", "A turn back, on", _MAIN),
    Binding("slower", ("bracketleft",), "Slower", "Run slower, faster", _MAIN, True),
    Binding("faster", ("bracketright",), "Faster", "Run slower, faster", _MAIN, True),
    Binding("examine", ("j",), "", "Ask this unit, compare this hex", _MAIN),
    Binding("last_move", ("q",), "Last move", "Why the unit came here", _MAIN),
    Binding("export", ("f12",), "Export", "Export the position", _MAIN),
    Binding("store_test", ("f8",), "Store as a test", "Store it as a test", _MAIN),
    Binding("debug", ("f9",), "Debug mode", "Debug mode: lift the fog", _MAIN),
    *(Binding(name, (name.lower(),), name, "Geography, risk, total", _LAYERS) for name in "GRT"),
    Binding("heat", ("1",), "Heat", "Heat, wedge, goal and path", _LAYERS),
    Binding("wedge", ("2",), "Wedge", "Heat, wedge, goal and path", _LAYERS),
    Binding("course", ("3",), "Goal", "Heat, wedge, goal and path", _LAYERS),
    Binding("threats", ("4",), "Threats", "Threats, army's goals, reasons", _LAYERS),
    Binding("army", ("5",), "Army's goals", "Threats, army's goals, reasons", _LAYERS),
    Binding("reasons", ("6",), "Reasons", "Threats, army's goals, reasons", _LAYERS),
    Binding("coordinates", ("c",), "Coordinates", "Coordinates", _LAYERS),
    Binding("worth", ("shift+w",), "Worth", "What each piece is worth", _LAYERS),
    Binding("frame", ("shift+f",), "Frame", "Frame the unit's reach", _LAYERS),
    Binding("legend", ("shift+l",), "Layers", "Show all layers' switches", _LAYERS),
    Binding("what_if", ("w",), "What if", "Edit a copy of the position", _WHAT_IF),
    Binding("put_here", ("m",), "", "Move the unit here (or drag it)", _WHAT_IF),
    Binding("less_hp", ("bracketleft",), "− hp", "Less, more hp", _WHAT_IF, True),
    Binding("more_hp", ("bracketright",), "+ hp", "Less, more hp", _WHAT_IF, True),
    Binding("remove", ("delete", "backspace"), "Remove", "Remove the unit", _WHAT_IF),
    Binding("undo_edit", ("z", "ctrl+z"), "Undo", "Undo an edit", _WHAT_IF),
)

_PAGES = tr_noop("Inspector's pages")
PAGES = (
    Binding("move_page", ("7",), "Move", "One move, the plan, compare", _PAGES),
    Binding("plan", ("8",), "Plan", "One move, the plan, compare", _PAGES),
    Binding("compare", ("9",), "Compare", "One move, the plan, compare", _PAGES),
    Binding("script", ("f6",), "Script", "The map's triggers, fact by fact", _PAGES),
    Binding("page_earlier", ("shift+x",), "←", "Through the plan: back, on", _PAGES, True),
    Binding("page_later", ("x",), "→", "Through the plan: back, on", _PAGES, True),
    Binding("ghosts", ("0",), "Reply", "The expected reply as ghosts", _PAGES),
)
ENEMY_PLAN = (Binding("enemy_plan", ("v",), "Enemy", "What the enemy AI would do", _ORDERS),)
PUZZLE = (
    Binding("puzzle_hint", ("h",), "Show a step", "Show a step of the solution", _ORDERS),
    Binding("start_again", ("backspace",), "Start again", "Start the puzzle again", _ORDERS),
)

_ON_THE_BOARD = *BOARD, *OFFICERS, *GENERAL
CONTEXTS: dict[str, tuple[Binding, ...]] = {
    tr_noop("Battle"): (
        *BATTLE,
        *ABILITIES,
        *ARMIES,
        *WEATHER,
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
