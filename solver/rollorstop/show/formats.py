"""The formats in which an answer can be written, and the endings of their files."""

from pathlib import Path

from rollorstop.errors import BadValueError
from rollorstop.text import listing

COMMON_FORMATS = ("table", "markdown", "csv", "json")
CHART_FORMATS = ("svg", "png")
FOLDER_FORMATS = ("app",)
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
    ".png": "png",
    ".graphml": "graphml",
    ".mmd": "mermaid",
    ".mermaid": "mermaid",
}


def chosen_format(stated: str | None, path: Path | None, formats: tuple[str, ...]) -> str:
    """Return the format as it is stated, or as the path's extension implies."""
    suffix = path.suffix.lower() if path else ""
    implied = EXTENSIONS.get(suffix)
    if stated and implied not in (None, "table", stated):
        raise BadValueError(f"`output` ends in {suffix}, but `format` is {stated}: leave out one, or make them agree")
    if suffix and not stated and implied not in formats:
        endings = {name: ending for ending, name in reversed(EXTENSIONS.items())}
        listed = listing([endings[name] for name in formats if name in endings], "or")
        raise BadValueError(f"`output` takes a name ending in {listed}, not {suffix}")
    return stated or implied or "table"
