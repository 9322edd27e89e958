"""An answer is shown in Jupyter and its like as a piece of HTML."""

from rollorstop.render.document import Answer, Heading, Table, View
from rollorstop.render.numbers import NumberFormat
from rollorstop.render.templating import filled
from rollorstop.text import harmless


def notebook_html(view: View[Answer], answer: Answer, chart: str) -> str:
    """Return the blocks of an answer's table as HTML, and then its `chart`, which is an SVG file or empty."""
    blocks = [
        ("table" if isinstance(block, Table) else "heading" if isinstance(block, Heading) else "words", block)
        for block in view.blocks(answer, NumberFormat())
    ]
    element = chart[chart.find("<svg") :]  # without the file's XML declaration
    return filled("notebook.html", blocks=blocks, chart=element, harmless=harmless)
