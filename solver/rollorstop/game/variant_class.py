"""What the class of a variant overrides, and so whether it means what it seems to, and whether its summary holds."""

from collections.abc import Iterator
from difflib import get_close_matches
from inspect import getattr_static, iscode, isfunction, signature, unwrap
from types import CodeType, FunctionType

from rollorstop.errors import BadValueError
from rollorstop.game.named_variants import VARIANTS
from rollorstop.game.variant import Variant
from rollorstop.text import listing

OURS = (Variant, *VARIANTS.values())
METHODS = [name for name, member in vars(Variant).items() if isfunction(member) and not name.startswith("_")]


def overrides(variant: Variant, method: str, of: type = Variant) -> bool:
    """Return whether the variant has another method of this name than the class `of` has."""
    return getattr_static(variant, method) is not getattr_static(of, method, vars(Variant).get(method))


def check_methods(variant: Variant) -> None:
    """Raise BadValueError if a method seems to be misnamed, or if the subclass changes nothing."""
    kind = type(variant)
    classes = [each for each in kind.__mro__ if each not in Variant.__mro__]
    used = {name for each in classes for function in _functions(each).values() for name in _names(function.__code__)}
    for each in classes:
        for name, function in _functions(each).items():
            is_stray = not (name in METHODS or name in used or name.startswith("_"))
            if is_stray and (meant := _methods_like(name, function, each)):
                raise BadValueError(
                    f"{kind.__name__} has a method {name}(), which is never called: name it {listing(meant, 'or')}, "
                    f"or _{name} if it is a helper"
                )
    if classes and not any(overrides(variant, method) for method in METHODS):
        raise BadValueError(f"{kind.__name__} is the plain game: override {listing(METHODS, 'or')}")


def _functions(kind: type) -> dict[str, FunctionType]:
    """Return the functions that a class defines, also those behind a decorator or a property."""
    members = {name: unwrap(getattr(member, "fget", member)) for name, member in vars(kind).items()}
    return {name: member for name, member in members.items() if isfunction(member)}


def _names(code: CodeType) -> Iterator[str]:
    """Yield every attribute and global that some code names, also in its inner functions."""
    yield from code.co_names
    for inner in filter(iscode, code.co_consts):
        yield from _names(inner)


def _methods_like(name: str, function: FunctionType, kind: type) -> list[str]:
    """Return the methods that the class lacks and this one resembles, by its name or else by its parameters."""
    lacking = [method for method in METHODS if method not in vars(kind)]
    parameters = list(signature(function).parameters)
    return get_close_matches(name.lower(), lacking, n=1) or [
        method for method in lacking if list(signature(vars(Variant)[method]).parameters) == parameters
    ]


def summary_author(variant: Variant) -> type:
    """Return the class whose summary holds: the one that defines it, unless a method has been overridden since."""
    author = next(kind for kind in type(variant).__mro__ if "summary" in vars(kind))
    helpers = [name for name in dir(author) if hasattr(getattr_static(author, name, None), "__get__")]
    methods = [name for name in (*METHODS, *helpers) if not name.startswith("__")]
    return Variant if any(overrides(variant, method, of=author) for method in methods) else author


def may_count_rolls(variant: Variant) -> bool:
    """Return whether a method that sees the count of throws is a user's. Ours count only as far as the rules do."""
    return any(all(overrides(variant, method, of=kind) for kind in OURS) for method in ("throws", "may_stop"))


def has_own_summary(variant: Variant) -> bool:
    """Return whether the summary that holds is a user's, which nobody has proved."""
    return summary_author(variant) not in OURS
