"""Is it fair?"""

from rollorstop.questions.fairness import chart, report, variant_report
from rollorstop.questions.fairness.answer import Fairness, VariantFairness
from rollorstop.show.view import View

Fairness.view = View(report.blocks, report.data, report.records, chart.draw, many=True)
VariantFairness.view = View(
    variant_report.blocks, variant_report.data, variant_report.records, chart.draw_variant, many=True
)
