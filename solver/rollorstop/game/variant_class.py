"""What the class of a variant overrides, and so whether it means what it seems to, and whether its summary holds."""

from collections.abc import Iterator
from difflib import get_close_matches
from dis import get_instructions
from functools import cached_property
from inspect import getattr_static, iscode, isfunction, ismethod, signature, unwrap
from types import CodeType, FunctionType

from more_itertools import collapse

from rollorstop.errors import BadValueError
from rollorstop.game.named_variants import VARIANTS
from rollorstop.game.variant import Variant
from rollorstop.text import listing

OURS = (Variant, *VARIANTS.values())
METHODS = [name for name, member in vars(Variant).items() if isfunction(member) and not name.startswith("_")]


def check_methods(variant: Variant) -> None:
    """Raise BadValueError if a method of a user's class seems to be misnamed, or if the class changes nothing."""
    name = type(variant).__name__
    classes = [kind for kind in type(variant).__mro__ if kind not in (*OURS, object)]
    functions = [(kind, *member) for kind in classes for member in _functions(kind).items()]
    used = {each for _, method, function in functions for each in _names(function.__code__) if each != method}
    for kind, method, function in functions:
        is_stray = not (method in METHODS or method in used or method.startswith("_"))
        if is_stray and (meant := _methods_like(method, function, kind)):
            raise BadValueError(
                f"{name} has a method {method}(), which neither it nor the solver calls: name it "
                f"{listing(meant, 'or')} if you meant that, or _{method} if it is a helper"
            )
    if classes and not any(_is_users(variant, method) for method in METHODS):
        strays = "".join(f"; {method}() is none of them" for _, method, _ in functions if not method.startswith("_"))
        raise BadValueError(f"{name} changes nothing: override {listing(METHODS, 'or')}{strays}")


def _overrides(variant: Variant, member: str, of: type) -> bool:
    """Return whether the variant has another member of this name than the class `of` has."""
    inherited = getattr_static(of, member, vars(Variant).get(member))
    holder = type(variant) if isinstance(inherited, cached_property) else variant  # which keeps that one's value
    return getattr_static(holder, member) is not inherited


def _is_users(variant: Variant, method: str) -> bool:
    return all(_overrides(variant, method, of=kind) for kind in OURS)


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
    return Variant if any(_overrides(variant, method, of=author) for method in methods) else author


def may_count_rolls(variant: Variant) -> bool:
    """Return whether a user's method may look at the count of throws. Ours count only as far as the rules do."""
    return any(_is_users(variant, name) and _may_use_rolls(getattr(variant, name)) for name in ("throws", "may_stop"))


def _may_use_rolls(method: object) -> bool:
    """Return False only for a plain function of (total, rolls, before) whose code never mentions the second."""
    code = getattr(method, "__code__", None)
    if not code or code.co_argcount != 3 + ismethod(method) or {"locals", "vars", "eval"} & set(code.co_names):
        return True
    rolls = code.co_varnames[code.co_argcount - 2]
    return rolls in collapse(instruction.argval for instruction in get_instructions(code))
