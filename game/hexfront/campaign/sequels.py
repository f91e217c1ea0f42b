"""What a finished campaign offers once missions have been added to it."""

import networkx as nx
from msgspec.structs import replace

from hexfront.campaign.reading import Campaign
from hexfront.campaign.schema import END, Answer
from hexfront.campaign.stages import before, choices_at, following, played_flag
from hexfront.storage.journeys import Stage


def reopened(campaign: Campaign, ended: Stage) -> Stage:
    """The stage that is due now. It is `ended` itself if the campaign would still end there."""
    after = replace(ended, phase="after", finish=None)
    finish = ended.finish
    if finish and not finish.choice and choices_at(campaign, after, finish.difficulty):
        return after
    ways = _ways_now(campaign, ended)
    if END not in ways:
        return before(campaign, ended, ways.pop()) if len(ways) == 1 else after
    unplayed = (name for name in _unavoidable(campaign) if played_flag(name) not in ended.flags)
    return next((before(campaign, ended, name) for name in unplayed), ended)


def _ways_now(campaign: Campaign, ended: Stage) -> set[str]:
    """Where the last mission leads now. What is not known of its end may have been anything."""
    mission, finish = campaign.missions[ended.mission], ended.finish
    answers = list[Answer | None](mission.choices)
    if finish:
        taken = [each for each in mission.choices if each.text == finish.choice]
        answers = [*taken] or (answers if finish.choice else [])
    levels = [finish.difficulty] if finish else campaign.difficulties
    ways = {following(campaign, ended, d, each) for d in levels for each in answers or [None]}
    if not (finish or campaign.carry.flags) and mission.branches:
        nexts = (mission.next, *(each.next for each in mission.branches))
        ways |= {END if played_flag(way) in ended.flags else way for way in nexts}
    return ways


def _unavoidable(campaign: Campaign) -> list[str]:
    """The missions that every way from the first to the end goes through, in that order."""
    graph: nx.DiGraph[str] = nx.DiGraph()
    missions = campaign.missions
    for name, each in missions.items():
        nexts = (each.next, *(c.next for c in each.choices), *(b.next for b in each.branches))
        graph.add_edges_from((name, way) for way in nexts if way)
    # A `next` that leads back ends the campaign.
    graph.add_edges_from([(n, END) for n, m in missions.items() if nx.has_path(graph, m.next, n)])
    first, way = next(iter(missions)), [END]
    dominators = nx.immediate_dominators(graph, first)
    while way[-1] != first:
        way.append(dominators[way[-1]])
    return way[:0:-1]
