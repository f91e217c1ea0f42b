"""The connected parts of a set of hexes."""

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from hexfront.rules.board import Board


def label_regions(board: Board, passable: NDArray[np.bool_]) -> NDArray[np.int32]:
    """By cell: the number of its region, from 1 in order of their first cells; 0 if impassable."""
    # The nodes are straight runs of open cells: far fewer than the cells themselves.
    runs = np.cumsum(passable & ~np.roll(passable, 1)) * passable
    count = int(runs.max()) + 1
    graph: nx.Graph[int] = nx.empty_graph(range(1, count))
    for step in (step for step in board.steps if step > 1):
        joined = passable[:-step] & passable[step:]
        pairs = set((runs[:-step][joined] * count + runs[step:][joined]).tolist())
        graph.add_edges_from(divmod(pair, count) for pair in pairs)
    label_of_run = np.zeros(count, np.int32)
    for label, component in enumerate(nx.connected_components(graph), 1):
        label_of_run[list(component)] = label
    labels: NDArray[np.int32] = label_of_run[runs]
    return labels
