"""Random rules for the property tests."""

from hypothesis import strategies as st

from rollorstop import Rules

TIES = ["all", "first", "last", "none", "playoff"]


@st.composite
def small_rules(draw, target=9, players=3, scorings=("wins", "wins", "totals")):
    min_rolls = draw(st.sampled_from([1, 1, 1, 2, 3]))
    return Rules(
        target=draw(st.sampled_from(range(target, 0, -1))),
        players=draw(st.sampled_from(range(players, 0, -1))),
        faces=draw(st.lists(st.sampled_from([1, 2, 3, 1, 2, 4, 5, 7]), min_size=1, max_size=4)),
        dice=draw(st.sampled_from([1, 1, 1, 2])),
        min_rolls=min_rolls,
        max_rolls=draw(st.sampled_from([None, None, None, min_rolls, min_rolls + 1, min_rolls + 3])),
        ties=draw(st.sampled_from(TIES)),
        scoring=draw(st.sampled_from(scorings)),
    )
