from io import BytesIO

import pytest
from hypothesis import given, settings
from pypdf import PdfReader

from rollorstop import Rules
from rollorstop.questions.sheet.poster import poster
from rollorstop.questions.sheet.poster_words import content_of
from rollorstop.show.pdf.layout import MARGIN, pdf
from tests.games import small_rules
from tests.questions.sheet.paper import grids, sentences

ONE_PAGE = [
    "",
    "--players 4 --dice 2",
    "--dice 2 --one-die-from 14",
    "--faces 1,2,3,4,5,6,6,6",
    "--sides 12",
    "--min-rolls 3",
    "--max-rolls 3 --ties playoff",
    "--hit-bonus 1",
    "--scoring totals --target 15",
    "--scoring totals --target 21 --dice 2 --one-die-from 14 --hit-bonus 5",
]


@pytest.fixture
def printed(cli, tmp_path):
    def make(options=""):
        assert cli(f"sheet {options} -o sheet.pdf") == (0, "", "")
        return PdfReader(BytesIO((tmp_path / "sheet.pdf").read_bytes()))

    return make


def words(reader):
    return " ".join(word for page in reader.pages for word in page.extract_text().split())


@pytest.mark.parametrize(("paper", "width"), [("a4", 595), ("letter", 612)])
@pytest.mark.parametrize("rules", ONE_PAGE)
def test_one_page(printed, paper, width, rules):
    [page] = printed(f"--paper {paper} {rules}").pages
    assert round(page.mediabox.width) == width


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_usual_sheet_has_large_numbers(printed, paper):
    sizes = {}
    [page] = printed(f"--paper {paper}").pages
    page.extract_text(visitor_text=lambda text, cm, tm, font, size: sizes.setdefault(text.strip(), size))
    assert sizes["4"] >= 18


def test_the_text_is_in_reading_order(printed):
    text = words(printed())
    parts = ["When to stop", "Keep rolling.", "Target 9 10 11 12 13 14 15", "You roll last 4 5 6 7 8 9 10"]
    parts += ["For example", "Out 5 in 6", "target minus 4", "last has the edge", "2 to 6 players"]
    assert sorted(parts, key=text.index) == parts


@pytest.mark.parametrize("rules", ["--target 9-40", "--players 12 --ties playoff", "--target 90 --faces 1,30 --dice 3"])
def test_a_long_sheet_flows_on_whole_and_legible(printed, cli, rules):
    reader, placed = printed(rules), []
    for page in reader.pages:
        page.extract_text(
            visitor_text=lambda text, cm, tm, font, size: placed.append(
                (text.strip(), cm[4] + cm[0] * tm[4], cm[0] * size)
            )
        )
    assert all(MARGIN <= x < 595 - MARGIN and size >= 9 for text, x, size in placed if text)
    table = cli(f"sheet {rules} --format markdown").out.split("Where each seat stops")[0]
    cells = {
        cell.strip() for line in table.splitlines() if "|" in line and "---" not in line for cell in line.split("|")
    }
    assert [cell for cell in cells if cell not in words(reader)] == []


def test_a_title_stays_text(printed):
    assert words(printed("--title 'Zoe\u0308 <b>Παιχνίδι</b> &amp; Игра'")).startswith("Zoë <b>Παιχνίδι</b> &amp; Игра")


@pytest.mark.parametrize("letter", ["骰", "ש"])
def test_a_letter_that_cannot_be_printed(cli, tmp_path, letter):
    ran = cli(f"sheet --title {letter} -o sheet.pdf")
    assert (ran.status, list(tmp_path.iterdir())) == (2, [])
    assert f"--title has {letter}" in ran.err


@settings(max_examples=settings.default.max_examples // 5)
@given(small_rules(target=14))
def test_every_word_is_printed_under_any_rules(rules):
    content = content_of(poster(rules), with_scorepad=True)
    text = words(PdfReader(BytesIO(pdf(content))))
    assert [sentence for sentence in sentences(content) if sentence not in text] == []


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_all_seven_cards_take_two_pages(printed, paper):
    reader = printed(f"--scoring totals --paper {paper}")
    assert len(reader.pages) == 2
    text = words(reader)
    for grid in grids(content_of(poster([Rules(target, scoring="totals") for target in range(9, 16)])), "card"):
        assert (
            " ".join(cell for row in grid.table.rows for cell in row) in text.split(grid.caption)[1].split("Target")[0]
        )


@pytest.mark.parametrize("options", ["", "--players 4 --paper letter", "--paper letter --dice 2 --one-die-from 14"])
def test_the_scorepad_adds_one_page(printed, options):
    _, pad = printed(f"--scorepad {options}").pages
    assert pad.extract_text().startswith("Page 2\nHow to play")


@pytest.mark.parametrize("options", ["", "-o pad.html", "--format json"])
def test_a_scorepad_is_for_paper_only(cli, tmp_path, options):
    ran = cli(f"sheet --scorepad {options}")
    assert (ran.status, ran.out, list(tmp_path.iterdir())) == (2, "", [])
    assert "--scorepad adds a page to the PDF: give --output pad.pdf" in ran.err
