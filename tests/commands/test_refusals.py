import pytest

REFUSALS = {
    "round": "--target is needed",
    "round --target 0": "--target takes a whole number from 1 up",
    "round --target 9.5": "--target",
    "round --target 9-15": "--target",
    "round --target 1001": "--target is past its limit",
    "round --target 5000 --min-rolls 4 --max-rolls 3": "--max-rolls must be at least --min-rolls",
    "round --target 9 --players 31": "--players",
    "round --target 9 --dice 11": "--dice",
    "round --target 9 --sides 101": "--sides",
    "round --target 9 --sides 6 --faces 1,2": "not both",
    "round --target 9 --faces 1,,2": "--faces",
    "round --target 9 --ties both": "all, first, last, none or playoff",
    "round --target 9 --strategy stop:7,sheet": "2 strategies for 3 players",
    "round --target 9 --format pdf": "--format",
    "round --target 9 -o round.pdf": "--output takes a name ending in",
    "round --target 9 -o round.csv --format json": "make them agree",
    "round --target 9 --colour": "--colour",
    f"round --target {'9' * 5000}": "--target",
    "sheet --target 15-9": "such as 9-15",
    "sheet --target 1-999999999": "--target is past its limit",
    "sheet --paper a3": "a4 or letter",
    "sheet --target 1-1000 --players 30 -o sheet.html": "would take",
    "sheet --target 1-1000 --players 30 -o sheet.pdf": "would take",
    "advise --target 9": "--total is needed",
    "advise --target 9 --total 5 --before 8,7,6": "--before",
    "explain --target 9 --max-rolls 4": "a choice after 1 to 3",
    "explain --target 9 --max-rolls 4 --rolls 5": "from 1 to 4",
    "explain --target 9 --rolls 0": "--rolls",
    "explain --target 9 --before 10": "--before",
    "explain --target 1000 --sides 100 --dice 10 --players 6 --format json": "try a table",
    f"explain --target 9 --dice 10 --faces {','.join(str(3**power) for power in range(40))}": "would take",
    "chain --target 1000 --symbolic": "--symbolic",
    "match --target 9 --rounds 1001": "--rounds",
    "match --target 15 --players 6 --rounds 60 --scoring totals": "--play sheet",
    "fairness --rounds 1-999999999": "--rounds",
    "compare --min-rolls 1-999999999": "games at once",
    "compare --min-rolls 3 --max-rolls 2": "--max-rolls",
    "simulate --target 9 --games 1000000001": "--games",
    "simulate --target 9 --no-rotate": "--rounds",
    "simulate --target 9 --log same.csv -o same.csv": "is also the --log",
    "verify --target 12 --wins 0.42,0.47,0.53": "--games",
    "verify --target 12 --games 100 --wins 42,147,53": "147",
    "verify --target 12 --games 100 --wins 42,47 --players 3": "--players",
    "verify --target 12 --games 100 --wins 42,47 --busts 9": "each seat",
    "verify --target 12 --games 100 --wins 42,47 --alpha nan": "--alpha",
    "verify missing.csv --target 12": "missing.csv",
    "verify missing.csv --target 12 --wins 1,2": "either",
    "sheet --format app": "add --output with a folder's name",
    "sheet --format app -o sheet.html": "make them agree",
    "sheet --format app -o nowhere/app": "there is no folder nowhere",
    "sheet -o sheet.doc": ".pdf or .html, not .doc",
    "shet": "shet",
}


@pytest.mark.parametrize(("line", "says"), REFUSALS.items(), ids=lambda text: text[:60])
def test_a_refusal_is_one_line_that_names_the_cause(cli, tmp_path, line, says):
    status, out, err = cli(line)
    assert (status, out, err.count("\n"), list(tmp_path.iterdir())) == (2, "", 1, [])
    assert says in err


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("round --target 0 -o kept.csv", "--target"),
        ("simulate --target 9 --games 1e8 --log kept.csv", "--log"),
        ("score kept.csv --target 9 -o kept.csv", "is also the input"),
        ("verify kept.csv --target 9 -o link.csv", "is also the input"),
        ("sheet -o locked.csv", "read-only"),
        ("sheet -o .", "is a folder"),
        ("sheet -o nowhere/sheet.csv", "no folder"),
    ],
)
def test_a_failed_run_leaves_files_as_they_were(cli, tmp_path, line, says):
    for name in ("kept.csv", "locked.csv"):
        (tmp_path / name).write_text("A,B\n7,8\n")
    (tmp_path / "locked.csv").chmod(0o444)
    (tmp_path / "link.csv").symlink_to("kept.csv")
    status, _, err = cli(line)
    assert (status, says in err) == (2, True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["A,B\n7,8\n"] * 3
