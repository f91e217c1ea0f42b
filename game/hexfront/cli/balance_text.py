"""The report of `hexfront balance` as text."""

from hexfront.arena.balance.fair_funds import can_spend
from hexfront.arena.balance.report import BalanceReport, FundsAdvice, Occurrence
from hexfront.cli.terminal import say, say_table
from hexfront.rules.state import State

_VERDICTS = {
    "fair": "The map is fair.",
    "unfair": "The map favours {side}.",
    "unsure": "These games cannot tell whether the map is fair. Play more, with --games.",
}


def print_report(start: State, report: BalanceReport) -> None:
    length = report.rounds
    say(
        f"{report.games} games of {length.shortest} to {length.longest} rounds, with a median of "
        f"{length.median:g}. Nobody won {report.undecided.count}.\n"
    )
    rows = [(each.side, each.share.count, each.share) for each in report.sides]
    say_table("", ["Side", ">Wins", "Share, with 95% interval"], rows)
    endings = [
        (" and ".join(each.winners) or "nobody", each.reason, _when(each.happened))
        for each in report.endings
    ]
    say_table("How games ended", ["Winner", "By", "Games"], endings)
    if report.triggers:
        fired = [(each.name, _when(each.fired)) for each in report.triggers]
        say_table("Triggers", ["Name", "First fired"], fired)
    if report.objectives:
        goals = [(g.text, g.side, _when(g.done), _when(g.failed)) for g in report.objectives]
        say_table("Objectives", ["Text", "Side", "Done", "Failed"], goals)
    if report.bought:
        sides = [each.side for each in report.sides]
        bought = [(k, *(f"{by.get(s, 0):.2f}" for s in sides)) for k, by in report.bought.items()]
        say_table("Bought in a game", ["Kind", *(f">{side}" for side in sides)], bought)
    if report.never_bought:
        say(f"Never bought: {', '.join(report.never_bought)}")
    if untaken := [each for each in report.buildings if each.at in report.never_taken]:
        say(f"Never taken: {'; '.join(f'the {e.kind} at {e.at[0]},{e.at[1]}' for e in untaken)}")
    for reason in report.forfeits:
        say(f"A bot {reason}", "yellow")
    favoured = max(report.sides, key=lambda each: each.share.count).side
    say(_VERDICTS[report.verdict].format(side=favoured), "bold")
    if report.suggestion:
        _print_advice(report.suggestion)
    elif report.verdict == "unfair" and not can_spend(start):
        say("Nothing here builds, so funds cannot mend that. Change the armies or the ground.")


def _print_advice(advice: FundsAdvice) -> None:
    funds = ", ".join(f"{side} {n} ({advice.change[side]:+})" for side, n in advice.funds.items())
    shares = ", ".join(f"{each.side} {each.share}" for each in advice.sides)
    if advice.verdict == "unfair":
        say(f"No funds were found that make it fair. The last that were tried: {funds}.", "bold")
    else:
        say(f"Suggested funds: {funds}.", "bold")
    say(f"In {advice.games} games with those, the shares were: {shares}.")


def _when(happened: Occurrence) -> str:
    if not (rounds := happened.rounds):
        return "never"
    span = f" ({rounds.shortest} to {rounds.longest})" * (rounds.shortest < rounds.longest)
    return f"{happened.games.rate:.1%}, in round {rounds.median:g}{span}"
