"""An answer is shown in Jupyter and its like as a piece of HTML."""

from rollorstop.show.chart import picture
from rollorstop.show.document import Heading, Table
from rollorstop.show.numbers import NumberFormat
from rollorstop.show.templating import filled
from rollorstop.show.view import View
from rollorstop.text import harmless


def notebook_html(view: View, answer: object) -> str:
    """Return the blocks of an answer's table as HTML, and then its chart if it has one."""
    blocks = [
        ("table" if isinstance(block, Table) else "heading" if isinstance(block, Heading) else "words", block)
        for block in view.blocks(answer, NumberFormat())
    ]
    chart = picture(view.chart, answer, "svg").decode() if view.chart else ""
    element = chart[chart.find("<svg") :]  # without the file's XML declaration
    return filled("show/notebook.html", blocks=blocks, chart=element, harmless=harmless)
