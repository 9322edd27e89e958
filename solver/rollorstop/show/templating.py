"""The page and a notebook's HTML are made from templates, which escape whatever they are given."""

from jinja2 import Environment, PackageLoader, StrictUndefined

_templates = Environment(
    loader=PackageLoader("rollorstop", "."),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
_templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}


def filled(template: str, **values: object) -> str:
    """Return the template at this path in the package, filled in with these values."""
    return _templates.get_template(template).render(values)
