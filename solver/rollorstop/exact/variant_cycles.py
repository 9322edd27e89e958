"""Where totals can fall, a turn has cycles. networkx finds them, and sympy works out how a player leaves one."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from rollorstop.errors import BadValueError
from rollorstop.exact.variant_places import Action, Actions, Decisions, Ending, Place, Ways, is_throw
from rollorstop.meter import charge, fraction_products

THROWS = "throws"  # the column of the linear system that counts them
REMEMBERED = 256  # ways to play one cycle


class Exit(NamedTuple):
    """How a player leaves a cycle from one place: the `ways` to what comes next, and the mean `throws` until then."""

    ways: Ways
    throws: Fraction


class Cycle:
    """Places that can all lead to each other.

    Attributes:
        latest: decisions under which the player is sure to leave. They are the last that were found to be best,
            since the next seat's are seldom far from them.
    """

    def __init__(self, actions: Actions, way_out: Decisions) -> None:
        self.places = sorted(way_out)
        self.latest = way_out
        self._actions = actions
        self._exits = lru_cache(REMEMBERED)(self._solved)

    def exits(self, decisions: Decisions) -> dict[Place, Exit]:
        """Return how the player leaves from each place under these decisions."""
        return self._exits(tuple(decisions[place] for place in self.places))

    def _solved(self, chosen: tuple[Action, ...]) -> dict[Place, Exit]:
        """Solve the absorbing Markov chain of these actions: (I - Q) X = R, with each row scaled to whole numbers."""
        from sympy import ZZ
        from sympy.polys.matrices import DomainMatrix

        size = len(self.places)
        columns: dict[Any, int] = {each: column for column, each in enumerate([*self.places, THROWS])}
        rows = {}
        for row, (place, action) in enumerate(zip(self.places, chosen, strict=True)):
            led_to = self._actions[place][action]
            outcomes = sum(led_to.values())
            cells = Counter({row: outcomes, size: outcomes * is_throw(action)})
            for after, ways in led_to.items():
                column = columns.setdefault(after, len(columns))
                cells[column] += -ways if column < size else ways
            rows[row] = {column: ZZ(cell) for column, cell in cells.items() if cell}
        widest = max(map(len, rows.values()))
        charge(fraction_products(size * widest**2 / 2, bits=3 * size))
        system = DomainMatrix(rows, (size, len(columns)), ZZ)
        solution, scale = system[:, :size].solve_den(system[:, size:])
        outside = list(columns)[size:]
        exits = {}
        for row, cells in solution.to_dod().items():
            ways_out = {outside[column]: abs(int(cell)) for column, cell in cells.items()}
            throws = Fraction(ways_out.pop(THROWS, 0), abs(int(scale)))
            exits[self.places[row]] = Exit(ways_out, throws)
        return exits


def stages_of(actions: Actions, endings: list[Ending]) -> list[Place | Cycle]:
    """Return the places in an order in which each leads only to earlier ones, with each cycle as one stage."""
    import networkx as nx

    backwards: nx.DiGraph[Any] = nx.DiGraph()
    backwards.add_nodes_from(actions)
    for place, by_action in actions.items():
        backwards.add_edges_from((after, place) for led_to in by_action.values() for after in led_to)
    layers = nx.bfs_layers(backwards, endings)
    steps_left = {each: steps for steps, layer in enumerate(layers) for each in layer}
    if stuck := actions.keys() - steps_left.keys():
        raise BadValueError(
            f"a turn that gets to {min(stuck).total} can never end: "
            "the variant and the strategy must leave a way to stop or to go out"
        )

    def way_out(place: Place) -> Action:
        return min(actions[place], key=lambda action: min(map(steps_left.__getitem__, actions[place][action])))

    parts = nx.condensation(backwards.subgraph(actions).copy())
    stages: list[Place | Cycle] = []
    for part in nx.topological_sort(parts):
        first, *others = places = parts.nodes[part]["members"]
        is_cycle = others or backwards.has_edge(first, first)
        stages.append(Cycle(actions, {place: way_out(place) for place in places}) if is_cycle else first)
    return stages
