"""What is wrong with a rule set's abilities, powers, statuses, weather, perks and armies."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from hexfront.rules.repertoire import grants_to
from hexfront.rules.ruleset import GROUPS, MOST_ABILITIES, Ability, Bonus, RuleSet
from hexfront.rules.script import Effect
from hexfront.rules.vocabulary import (
    CLEAR,
    FORMS,
    MOST_EFFECTS,
    BadEffect,
    Source,
    clauses_of,
    form_of,
    read_effect,
)
from hexfront.spelling import fold, is_name, likely

_NOUNS = {"units": "kind", "statuses": "status", "perks": "perk"}
_RUN_ON = re.compile(rf"(,|\band\b)\s*({'|'.join(FORMS)})\b", re.IGNORECASE)


def ability_problems(rules: RuleSet) -> Iterator[str]:
    for key, ability in rules.written_abilities():
        yield from _name_problems(key, key.rpartition(".abilities.")[2])
        yield from (f"{key}.{problem}" for problem in _problems_of(ability, rules))
    for name, officer in rules.officers.items():
        effects, problems = _read(officer.power.then, "power", rules)
        problems += ["a power has no self; write friends"] * any(e.whom == "self" for e in effects)
        yield from (f"officers.{name}.power.then: {problem}" for problem in problems)
    yield from _table_problems(rules)
    yield from dict.fromkeys(_repertoire_problems(rules))


def unknown(key: str, words: Iterable[str], known: Collection[str], noun: str) -> Iterator[str]:
    """A problem for each word that is not known."""
    for word in words:
        if word not in known:
            hint = likely(word, known) if known else "the rule set has none"
            yield f"{key}: no {noun} is called {word!r}; {hint}"


def unknown_kinds(key: str, words: Iterable[str], rules: RuleSet) -> Iterator[str]:
    return unknown(key, words, [*GROUPS, *rules.units], "kind or group")


def _name_problems(key: str, name: str, *reserved: str) -> Iterator[str]:
    if not is_name(name) or name != fold(name) or name in reserved or name.isdigit():
        but = "".join(f", and not {each!r}" for each in reserved)
        yield f"{key}: a name must be 1 to 24 small letters, digits or _{but}"


def _read(then: str, source: Source, rules: RuleSet) -> tuple[list[Effect], list[str]]:
    """The effects that can be read, and what is wrong with any."""
    effects, problems = list[Effect](), list[str]()
    for text in clauses_of(then):
        try:
            effects.append(effect := read_effect(text))
        except BadEffect as error:
            run_on = _RUN_ON.search(text)
            problems.append(f"{text!r}: put ; between effects" if run_on else str(error))
            continue
        form = form_of(effect)
        if source not in form.sources:
            where = "an ability" if source == "ability" else "a power"
            problems.append(f"{effect.what!r} cannot be used in {where}")
        elif form.names:
            names, noun = rules.names_in(form.names), _NOUNS.get(form.names, form.names)
            problems += unknown(repr(text), [effect.name], names, noun)
        problems += unknown_kinds(repr(text), effect.among, rules)
    problems += [f"there may be at most {MOST_EFFECTS} effects"] * (len(effects) > MOST_EFFECTS)
    return effects, problems


def _problems_of(ability: Ability, rules: RuleSet) -> Iterator[str]:
    effects, problems = _read(ability.then, "ability", rules)
    if not (effects or problems):
        problems.append('say what it does, as in then = "heal 3"')
    if drops := [each for each in effects if each.what == "drop"]:
        if ability.target == "self":
            problems.append("'drop' needs somewhere to land; add target = \"hex\"")
        elif drops[1:] or drops[0].whom not in ("", "self"):
            problems.append("'drop' puts the unit itself on the target's hex, once")
        elif ability.when in ("turn", "beside_friend"):
            problems.append("'drop' needs an order or a fight to aim it")
    yield from (f"then: {problem}" for problem in problems)
    if ability.range[0] > ability.range[1]:
        yield f"range: the nearest comes first; did you mean {sorted(ability.range)}?"
    if ability.when != "ordered" and ability.stationary:
        yield "stationary: only an ability that is ordered can have this"
    yield from unknown_kinds("affects", ability.affects, rules)
    yield from unknown_kinds("units", ability.units, rules)
    yield from unknown("on", ability.on, [*rules.terrain, *rules.buildings], "terrain or building")


def _table_problems(rules: RuleSet) -> Iterator[str]:
    passing: list[tuple[str, Bonus]] = []
    for name, status in rules.statuses.items():
        yield from _name_problems(f"statuses.{name}", name)
        passing.append((f"statuses.{name}", status))
    for name, weather in rules.weather.items():
        yield from _name_problems(f"weather.{name}", name, CLEAR)
        passing += [(f"weather.{name}.bonuses", bonus) for bonus in weather.bonuses]
    for place, rank in enumerate(rules.ranks):
        for name, perk in rank.perks.items():
            key = f"ranks[{place}].perks.{name}"
            yield from _name_problems(key, name)
            yield from [f"{key}: another rank has a perk of that name"] * (
                rules.perks[name] is not perk
            )
            passing.append((key, perk))
    for key, bonus in passing:
        yield from unknown_kinds(key, bonus.units, rules)
        if bonus.cost_percent:
            yield f"{key}: cost_percent is only for ranks, officers and armies"
    yield from unknown("schedule", rules.schedule, rules.names_in("weather"), "weather")
    for name, army in rules.armies.items():
        yield from _name_problems(key := f"armies.{name}", name, "none")
        yield from unknown(f"{key}.units", army.units, rules.units, "kind")
        yield from unknown(f"{key}.excluded", army.excluded, rules.units, "kind")
        for bonus in army.trait:
            yield from unknown_kinds(f"{key}.trait", bonus.units, rules)


def _repertoire_problems(rules: RuleSet) -> Iterator[str]:
    for army in ("", *rules.armies) if rules.has_abilities else ():
        for kind in rules.units:
            grants = list(grants_to(rules, army, kind))
            for name, count in Counter(name for name, _ in grants).items():
                if count > 1:
                    yield f"units.{kind}: it gets two abilities or perks called {name!r}"
            if sum(not grant.rank for _, grant in grants) > MOST_ABILITIES:
                yield f"units.{kind}: it gets over {MOST_ABILITIES} abilities in all"
