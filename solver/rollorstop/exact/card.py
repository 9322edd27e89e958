"""The score card for some rules."""

from rollorstop.game.card import Card, CardRow
from rollorstop.game.rules import Rules


def fitted_card(rules: Rules) -> Card:
    return Card(0, (CardRow((None, None), (None, None), (None, None), None),))
