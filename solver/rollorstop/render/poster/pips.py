"""Where the pips of a die lie, in a unit square."""

_NEAR, _MIDDLE, _FAR = 0.26, 0.5, 0.74
_ONE = [(_MIDDLE, _MIDDLE)]
_TWO = [(_FAR, _NEAR), (_NEAR, _FAR)]
_FOUR = [*_TWO, (_NEAR, _NEAR), (_FAR, _FAR)]

PIPS = {1: _ONE, 2: _TWO, 3: _TWO + _ONE, 4: _FOUR, 5: _FOUR + _ONE, 6: [*_FOUR, (_NEAR, _MIDDLE), (_FAR, _MIDDLE)]}
