"""The page's script, joined from its modules."""

import re
from importlib.resources import files

_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w.]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)


def joined_script(entry: str) -> str:
    """Return a module and all that it imports as one script, since a page in a local file can load no other.

    Each module comes after its own imports. They share one scope, so no two may have a name in common.
    """
    bodies: dict[str, str] = {}

    def add(name: str) -> None:
        source = files(__package__).joinpath("scripts", name).read_text("utf-8")
        for imported in _IMPORT.findall(source):
            if imported not in bodies:
                add(imported)
        bodies[name] = _EXPORT.sub("", _IMPORT.sub("", source))

    add(entry)
    return "\n".join(bodies.values())
