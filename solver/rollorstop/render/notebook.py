"""An answer as a piece of HTML, for Jupyter and its like."""

from rollorstop.render.document import Answer, Heading, Table, View
from rollorstop.render.numbers import NumberFormat
from rollorstop.render.templating import filled
from rollorstop.text import harmless


def notebook_html(view: View[Answer], answer: Answer, chart: str) -> str:
    """The blocks of its table, and then its chart if it has one."""
    blocks = [
        ("table" if isinstance(block, Table) else "heading" if isinstance(block, Heading) else "words", block)
        for block in view.blocks(answer, NumberFormat())
    ]
    return filled("notebook.html", blocks=blocks, chart=chart, harmless=harmless)
