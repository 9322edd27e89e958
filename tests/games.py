"""Random rules for the property tests, and variants made on the spot."""

from hypothesis import strategies as st

from rollorstop import Rules, Variant

TIES = ["all", "first", "last", "none", "playoff"]


@st.composite
def small_rules(draw, target=9, players=3, scorings=("wins", "wins", "totals")):
    min_rolls = draw(st.sampled_from([1, 1, 1, 2, 3]))
    target, dice = draw(st.sampled_from(range(target, 0, -1))), draw(st.sampled_from([1, 1, 2]))
    return Rules(
        target=target,
        players=draw(st.sampled_from(range(players, 0, -1))),
        faces=draw(st.lists(st.sampled_from([1, 2, 3, 1, 2, 4, 5, 7]), min_size=1, max_size=4)),
        dice=dice,
        min_rolls=min_rolls,
        max_rolls=draw(st.sampled_from([None, None, None, min_rolls, min_rolls + 1, min_rolls + 3])),
        ties=draw(st.sampled_from(TIES)),
        scoring=draw(st.sampled_from(scorings)),
        one_die_from=draw(st.none() | st.integers(1, target)) if dice > 1 else None,
        hit_bonus=draw(st.sampled_from([0, 0, 0, 1, 2, 30])),
    )


def habits(rules):
    return st.builds("{}:{}".format, st.sampled_from(["stop", "match", "beat"]), st.integers(1, rules.target + 1))


def by_player(rules, values):
    return st.tuples(*[values] * rules.players)


def variant_with(rules, **methods):
    return type("Mine", (Variant,), {name: staticmethod(method) for name, method in methods.items()})(rules)
