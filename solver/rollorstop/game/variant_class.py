"""What the class of a variant overrides, and so whether it means what it seems to, and whether its summary holds."""

import re
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from dis import get_instructions
from functools import cached_property
from inspect import getattr_static, iscode, isfunction, ismethod, signature, unwrap
from pathlib import Path
from types import CodeType, FunctionType
from typing import NamedTuple

from more_itertools import collapse

from rollorstop.errors import BadValueError
from rollorstop.game.named_variants import VARIANTS, Bank
from rollorstop.game.variant import Variant
from rollorstop.text import harmless, listing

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
    for method in METHODS:
        _check_parameters(variant, method)
    if classes and all(author_of(variant, method) in OURS for method in METHODS):
        strays = "".join(f"; {method}() is none of them" for _, method, _ in functions if not method.startswith("_"))
        raise BadValueError(f"{name} changes nothing: override {listing(METHODS, 'or')}{strays}")


def _check_parameters(variant: Variant, method: str) -> None:
    """Raise BadValueError unless a method takes what the solver gives it."""
    parameters = list(signature(vars(Variant)[method]).parameters)
    try:
        with suppress(ValueError):  # one that is built in may have no signature
            signature(getattr(variant, method), follow_wrapped=False).bind(*parameters[1:])
    except TypeError:
        raise BadValueError(f"{method}() must take ({', '.join(parameters)}){place_of(variant, method)}") from None


def _overrides(variant: Variant, member: str, of: type) -> bool:
    """Return whether the variant has another member of this name than the class `of` has."""
    inherited = getattr_static(of, member, vars(Variant).get(member))
    holder = type(variant) if isinstance(inherited, cached_property) else variant  # which keeps that one's value
    return getattr_static(holder, member) is not inherited


def author_of(variant: Variant, method: str) -> type:
    """Return the class of ours that a method comes from, or `object` if it is a user's own."""
    return next((kind for kind in OURS if not _overrides(variant, method, of=kind)), object)


def place_of(variant: Variant, method: str) -> str:
    """Return the file and the line of a method, as the end of a message."""
    code = getattr(unwrap(getattr(variant, method)), "__code__", None)
    return f" ({Path(code.co_filename).name}, line {code.co_firstlineno})" if code else ""


class About(NamedTuple):
    """What an answer may say of a variant.

    Attributes:
        name: of its class, as in "hit-ends".
        description: the first paragraph of that class's docstring.
        has_own_throws: whether what is thrown, and how often, may be other than the rules say.
        has_own_points: whether its points may be other than the rules' score for taking a round or making a total.
        has_own_ties: whether a tie may be settled otherwise than the rules say.
        own_summary: whether histories are told apart by a user's summary, which is taken on trust.
    """

    name: str
    description: str
    has_own_throws: bool
    has_own_points: bool
    has_own_ties: bool
    own_summary: bool


def about(variant: Variant) -> About:
    """Return what an answer may say of a variant."""
    kind = type(variant)
    paragraph = harmless(" ".join(re.split(r"\n\s*\n", kind.__doc__ or "")[0].split()))
    is_signature = paragraph.startswith(f"{kind.__name__}(")  # which a dataclass has for its docstring
    has_own_points = author_of(variant, "points") in (object, Bank)
    return About(
        name=re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "-", kind.__name__).lower(),
        description="" if is_signature else paragraph,
        has_own_throws=any(author_of(variant, method) not in OURS for method in ("throws", "may_stop")),
        has_own_points=has_own_points,
        has_own_ties=has_own_points or "ties" in variant.ignores,
        own_summary=summary_author(variant) not in OURS,
    )


def state_of(variant: Variant) -> dict[str, object]:
    """Return the numbers and texts that a variant holds, and the length of each list. A cache holds none of these."""
    return {
        name: len(value) if isinstance(value, list) else value
        for name, value in vars(variant).items()
        if isinstance(value, int | float | str | list)
        and not isinstance(getattr(type(variant), name, None), cached_property)
    }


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
    own = (getattr(variant, name) for name in ("throws", "may_stop") if author_of(variant, name) not in OURS)
    return any(map(_may_use_rolls, own))


def _may_use_rolls(method: object) -> bool:
    """Return False only for a plain function of (total, rolls, before) whose code never mentions the second."""
    code = getattr(method, "__code__", None)
    if not code or code.co_argcount != 3 + ismethod(method) or {"locals", "vars", "eval"} & set(code.co_names):
        return True
    rolls = code.co_varnames[code.co_argcount - 2]
    return rolls in collapse(instruction.argval for instruction in get_instructions(code))
