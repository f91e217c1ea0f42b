"""What each term of T is for, in a line that the inspector shows beside it."""

from hexfront.players.decision import SET_ASIDE

MEANINGS = {
    SET_ASIDE: "G and R make at most a first draft. The search's own numbers made the choice.",
    "attack": "The damage dealt less the return fire, each by the unit's price, and a kill.",
    "capture": "Capturing here, by the kind of building and how far the capture gets.",
    "cover": "The ground's cover.",
    "repair": "The hp that the building would restore.",
    "tempo": "The difference that caution makes to R.",
    "screen": "A share of the risk that only a friend keeps off, if others can destroy it. "
    "A unit that could then fall also forgoes G and battery.",
    "role": "The score that any attack by a unit of this role starts from.",
    "gang": "Its share of a kill that several make together.",
    "support": "Friends within one and two hexes.",
    "cohesion": "Near the enemy, against straying from the friends around it.",
    "battery": "Enemies that would be in range next turn.",
    "guard": "Standing on our building while a capturer is near.",
    "blockade": "Standing on the enemy's factory.",
    "make way": "Against taking a hex that a friend or a purchase needs.",
    "ally's target": "Against going for a kill that is left to an ally.",
    "board": "The time that a ride saves.",
    "unload": "Setting passengers down near their goal.",
    "vip": "The harm that a unit could take whose loss would decide the battle.",
    "escape": "A step toward the exit.",
    "exit": "Leaving by the exit.",
    "stance": "A guard stays until it can attack.",
    "orders": "Keeping to the map's orders.",
    "objective": "A step toward the map's own way to win.",
    "unseen": "Against a dear unit running ahead of its friends in fog.",
    "hidden fire": "Against standing in range of guessed enemies.",
    "concealment": "A forest hides it from guessed enemies.",
    "scouting": "Bringing guessed enemies into sight, before its friends move.",
    "enemy abilities": "What their abilities take even from its safest choice is given back.",
    "rest": "Staying put, since it has no goal.",
    "whim": "A little seeded variety.",
}
