"""The formats of each kind of result, for the commands and for the results' own methods alike.

Renderers are named, and loaded on use: a table should not wait for the PDF's libraries, nor `--help` for any.
"""

from __future__ import annotations

import inspect
import json
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from rollorstop.errors import BadValueError
from rollorstop.exact.results import Presentable, Results
from rollorstop.game.checks import checked_choice, checked_flag
from rollorstop.render.files import check_writable, write_file
from rollorstop.text import listing, shown

if TYPE_CHECKING:
    from rollorstop.render.document import View

COMMON_FORMATS = ("table", "markdown", "csv", "json")
EXTENSIONS = {
    ".txt": "table",
    ".md": "markdown",
    ".markdown": "markdown",
    ".csv": "csv",
    ".json": "json",
    ".pdf": "pdf",
    ".html": "html",
    ".htm": "html",
    ".svg": "svg",
    ".graphml": "graphml",
    ".mmd": "mermaid",
    ".mermaid": "mermaid",
}


@dataclass(frozen=True)
class Renderers:
    """A `View` for the common formats, and a function for each further one, by their names within `render`.

    With `many`, they take the results of several games. A view that takes options is a function of them.
    """

    view: str
    further: Mapping[str, str] = field(default_factory=dict)
    many: bool = False


RENDERERS = {
    "Advice": Renderers("views.advice:VIEW"),
    "BustTable": Renderers("views.bust:VIEW", {"svg": "charts.bust:bust_chart"}, many=True),
    "ChainResult": Renderers("views.chain:VIEW", {"graphml": "views.chain:graphml", "mermaid": "views.chain:mermaid"}),
    "CheatSheet": Renderers(
        "views.sheet:sheet_view", {"pdf": "poster.editions:as_pdf", "html": "poster.editions:as_page"}
    ),
    "Explanation": Renderers("views.explanation:VIEW", {"svg": "charts.explanation:explanation_chart"}),
    "Fairness": Renderers("views.fairness:VIEW", {"svg": "charts.fairness:fairness_chart"}, many=True),
    "MatchResult": Renderers("views.match:VIEW"),
    "Rating": Renderers("views.compare:VIEW", {"svg": "charts.compare:compare_chart"}, many=True),
    "Review": Renderers("views.review:VIEW", {"svg": "charts.review:review_chart"}),
    "RoundResult": Renderers("views.round:VIEW"),
    "SeatResult": Renderers("views.round:SEAT_VIEW"),
    "Simulation": Renderers("views.simulation:VIEW"),
    "Verification": Renderers("views.verification:VIEW", {"svg": "charts.verification:verification_chart"}),
}


def chosen_format(stated: str | None, path: Path | None, formats: tuple[str, ...]) -> str:
    """The format as it is stated, or as the path's extension implies."""
    suffix = path.suffix.lower() if path else ""
    implied = EXTENSIONS.get(suffix)
    if stated and implied not in (None, "table", stated):
        raise BadValueError(f"`output` ends in {suffix}, but `format` is {stated}: leave out one, or make them agree")
    if suffix and not stated and implied not in formats:
        endings = {name: ending for ending, name in reversed(EXTENSIONS.items())}
        raise BadValueError(f"`output` takes a name ending in {listing(map(endings.get, formats), 'or')}, not {suffix}")
    return stated or implied or "table"


def rendered(answer: Presentable, format: str, exact: bool = False, **options: object) -> str | bytes:
    """What the answer's command writes. The `options` are those of its own that the format has a use for."""
    renderers, whole = _renderers(answer), _whole(answer)
    if format in renderers.further:
        content: str | bytes = _called(_loaded(renderers.further[format]), format, whole, **options)
        return content
    return _view(answer, format, **options).text(whole, format, exact)


def as_table(answer: Presentable) -> str:
    return _view(answer, "table").text(_whole(answer), "table").removesuffix("\n")


def as_dict(answer: Presentable) -> dict[str, Any]:
    data: dict[str, Any] = json.loads(rendered(answer, "json"))
    return data if _whole(answer) is answer else data["games"][0]


def as_html(answer: Presentable) -> str:
    from rollorstop.render.notebook import notebook_html

    chart = str(rendered(answer, "svg")) if "svg" in _renderers(answer).further else ""
    return notebook_html(_view(answer, "table"), _whole(answer), chart)


def save(answer: Presentable, output: object, format: object, exact: object, **options: object) -> None:
    name = os.fspath(output) if isinstance(output, os.PathLike) else output
    if not isinstance(name, str) or "\0" in name:
        raise BadValueError(f"`output` takes the name of a file, not {shown(output)}")
    formats, path = (*COMMON_FORMATS, *_renderers(answer).further), check_writable(name, "output")
    stated = None if format is None else checked_choice("format", format, formats)
    write_file(path, rendered(answer, chosen_format(stated, path, formats), checked_flag("exact", exact), **options))


def _renderers(answer: Presentable) -> Renderers:
    result = answer[0] if isinstance(answer, Results) else answer
    return next(RENDERERS[kind.__name__] for kind in type(result).__mro__ if kind.__name__ in RENDERERS)


def _whole(answer: Presentable) -> Presentable:
    """One of many games is shown as its command shows that game alone."""
    return Results([answer]) if _renderers(answer).many and not isinstance(answer, Results) else answer


def _loaded(name: str) -> Any:
    return resolve_name(f"{__package__}.{name}")


def _view(answer: Presentable, format: str, **options: object) -> View[Any]:
    view = _loaded(_renderers(answer).view)
    found: View[Any] = _called(view if callable(view) else lambda: view, format, **options)
    return found


def _called(renderer: Callable[..., Any], format: str, *arguments: object, **options: object) -> Any:
    for name in options.keys() - inspect.signature(renderer).parameters.keys():
        raise BadValueError(f"`{name}` has no meaning for this result as {format}: leave it out")
    return renderer(*arguments, **options)
