"""The templates of the page and the charts. Whatever they are given is escaped."""

from jinja2 import Environment, PackageLoader, StrictUndefined

_templates = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
_templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}


def filled(template: str, **values: object) -> str:
    return _templates.get_template(template).render(values)
