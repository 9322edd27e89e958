"""The page and a notebook's HTML are made from templates, which escape whatever they are given."""

import re
from posixpath import dirname, join

from jinja2 import Environment, PackageLoader, StrictUndefined

_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w.]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)

_loader = PackageLoader(__package__)
_templates = Environment(
    loader=_loader,
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
_templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}


def filled(template: str, **values: object) -> str:
    """Return a template, filled in with these values."""
    return _templates.get_template(template).render(values)


def joined_script(entry: str) -> str:
    """Return a module and all that it imports as one script, since a page in a local file can load no other.

    Each module comes after its own imports. They share one scope, so no two may have a name in common.
    """
    bodies: dict[str, str] = {}

    def add(name: str) -> None:
        source, _, _ = _loader.get_source(_templates, name)
        for imported in _IMPORT.findall(source):
            if (path := join(dirname(name), imported)) not in bodies:
                add(path)
        bodies[name] = _EXPORT.sub("", _IMPORT.sub("", source))

    add(entry)
    return "\n".join(bodies.values())
