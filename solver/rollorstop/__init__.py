"""The exact solver for a family dice game: throw a die, add up, and get closest to the target without going over.

>>> from rollorstop import Rules, solve_round
>>> solve_round(Rules(target=2, players=2)).seats[0].point
11/36

The names in `__all__` are the public API. The modules beneath are private, and may change.
"""

__version__ = "2.0.0"


def __getattr__(name: str) -> object:
    """Load a name that `__init__.pyi` lists.

    Until then the package imports nothing, so that the command is ready for Ctrl-C at once, and `--help` waits for
    neither NumPy nor sympy.
    """
    import lazy_loader

    load, _, public_names = lazy_loader.attach_stub(__name__, __file__)
    globals()[name] = public_names if name == "__all__" else load(name)
    return globals()[name]


def __dir__() -> list[str]:
    return [*__getattr__("__all__"), "__version__"]
