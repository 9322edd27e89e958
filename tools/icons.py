"""Draw the app's icons: a die that keeps within the middle, since a phone may cut an icon to a circle."""

from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.patches import Circle, FancyBboxPatch
from matplotlib.transforms import Affine2D

from rollorstop.page.app import ICONS

FOLDER = Path(__file__).resolve().parent.parent / "solver/rollorstop/page/icons"
PIPS = [(0.37, 0.37), (0.37, 0.63), (0.5, 0.5), (0.63, 0.37), (0.63, 0.63)]

figure = Figure(figsize=(1, 1), facecolor="#17703c")
tilted = Affine2D().rotate_deg_around(0.5, 0.5, 12) + figure.transFigure
figure.add_artist(FancyBboxPatch((0.33, 0.33), 0.34, 0.34, "round,pad=0.1", fc="white", ec="none", transform=tilted))
for pip in PIPS:
    figure.add_artist(Circle(pip, 0.05, fc="#22201c", transform=tilted))
for size, name in ICONS.items():
    figure.savefig(FOLDER / name, dpi=size, metadata={"Software": None})
