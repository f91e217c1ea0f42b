"""A veteran's history in words."""

from hexfront.rules.ruleset import RuleSet
from hexfront.storage.journeys import Deed, Veteran
from hexfront.text.names import capital, map_title, noun
from hexfront.text.translation import tr, tr_data, trn


def service_text(veteran: Veteran) -> str:
    if not veteran.history:
        return tr("Its earlier deeds were not recorded")
    battles = trn("{number} battle", "{number} battles", veteran.battles)
    return f"{battles} · {_kills(veteran.kills)}"


def deed_text(deed: Deed, rules: RuleSet) -> str:
    reached = rules.ranks[: deed.rank][-1:]
    kills = _kills(deed.kills) if deed.kills else ""
    facts = [kills, _what(deed)]
    facts += [tr("promoted to {rank}", rank=tr_data(each.title)) for each in reached]
    words = ", ".join(filter(None, facts)) or tr("came through")
    battle = map_title(deed.battle)
    return tr("{battle}: {deeds}", battle=battle, deeds=words) if battle else capital(words)


def _kills(number: int) -> str:
    return trn("{number} kill", "{number} kills", number)


def _what(deed: Deed) -> str:
    match deed.what:
        case "joined":
            return tr("joined the army")
        case "bought":
            return tr("recruited")
        case "refitted":
            return tr("refitted as {kind}", kind=noun(deed.kind))
        case "fell" if deed.kind:
            return tr("fell in round {round} to {kind}", round=deed.round, kind=noun(deed.kind))
        case "fell":
            return tr("fell in round {round}", round=deed.round) if deed.round else tr("was lost")
    return ""
