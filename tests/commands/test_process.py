"""The command as a process: pipes, signals, encodings and imports."""

import os
import shlex
import signal
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import rollorstop

COMMAND = [sys.executable, "-m", "rollorstop"]
ROOT = Path(__file__).parents[2]
MODULE, FUNCTION = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["scripts"]["rollorstop"].split(":")
WAYS_TO_START = {
    "script": [sys.executable, "-c", f"from {MODULE} import {FUNCTION}; {FUNCTION}()"],
    "module": COMMAND,
    "checkout": [sys.executable, ROOT / "cli.py"],
}
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and terminals")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc and /dev/full")


def output(*line, stdin="", **environment):
    done = subprocess.run(line, input=stdin.encode(), capture_output=True, env=os.environ | environment, check=True)
    assert done.stderr == b""
    return done.stdout


def signalled(folder, line, name, moment, at_first=signal.SIG_DFL):
    """Run a process that is sent a signal at a moment, which is a condition on Python's audit events."""
    number = getattr(signal, name)
    (site := folder / "site").mkdir()
    (site / "sitecustomize.py").write_text(
        f"import os, sys; sys.addaudithook(lambda event, arguments: {moment} and os.kill(os.getpid(), {number.value}))"
    )

    def prepare():
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        signal.signal(number, at_first)

    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(site), str(ROOT / "solver")])}
    return subprocess.run(line, cwd=folder, env=environment, capture_output=True, preexec_fn=prepare)


@pytest.mark.parametrize("way", WAYS_TO_START)
def test_each_way_to_start(way):
    assert output(*WAYS_TO_START[way], "--version").strip() == f"rollorstop {rollorstop.__version__}".encode()


@pytest.mark.parametrize(
    ("code", "loaded"),
    [
        ("run(['--help'])", []),
        ("run(['verify', '--help'])", []),
        ("run([])", []),
        ("rollorstop.solve_round(rollorstop.Rules(9), ['exploit', 'stop:7', lambda s: s.rolls > 2])", ["sympy"]),
        ("run(['verify', '--target', '9', '--games', '9', '--wins', '1,2,30'])", ["numpy"]),  # a refusal
    ],
)
def test_quick_answers_load_no_more_than_they_need(code, loaded):
    slow = ["numpy", "sympy", "networkx", "scipy.special", "matplotlib", "reportlab", "jinja2"]
    script = f"""if True:
        import sys, rollorstop
        from rollorstop.commands.main import run
        sys.stderr = sys.stdout
        {code}
        print([name for name in {slow} if name in sys.modules])
    """
    assert output(sys.executable, "-c", script).splitlines()[-1].decode() == str(loaded)


def test_only_a_chart_loads_matplotlib(tmp_path):
    script = """if True:
        import sys
        from rollorstop.commands.main import run
        one_game = ["--target", "6", "--players", "2"]
        for line in ("sheet --format pdf", "bust", "explain", "fairness --format json", "compare --format csv",
                     "verify --games 9 --wins 5,6", "bust --format png"):
            assert run([*line.split(), *one_game, "-o", sys.argv[1]]) == 0
            print("matplotlib" in sys.modules)
        print("matplotlib.pyplot" in sys.modules)
    """
    assert output(sys.executable, "-c", script, tmp_path / "out").split() == [b"False"] * 6 + [b"True", b"False"]


def test_the_library_changes_no_global_state():
    script = """if True:
        import decimal, logging, random, signal, sys
        def state():
            return (sys.get_int_max_str_digits(), sys.getrecursionlimit(), decimal.getcontext().prec, random.getstate(),
                    logging.root.handlers[:], signal.getsignal(signal.SIGINT), sys.stdout.errors)
        before = state()
        from rollorstop import *
        repr(solve_round(Rules(1000, 6)))
        print(state() == before)
    """
    assert output(sys.executable, "-c", script).strip() == b"True"


@pytest.mark.parametrize("environment", [{"PYTHONIOENCODING": "cp1252"}, {"LC_ALL": "C", "PYTHONUTF8": "0"}])
def test_names_that_the_terminal_lacks(environment):
    line = [*COMMAND, "score", "-", "--target", "9"]
    assert b"\\u674e" in output(*line, stdin="李,B\n7,8", **environment)
    assert "李".encode() in output(*line, "--format", "csv", stdin="李,B\n7,8", **environment)


def test_verify_reads_a_pipe_without_a_dash():
    assert output(*COMMAND, "verify", "--target", "12", stdin="P1 wins 55/100\nP2 wins 70/100").startswith(
        b"Consistent"
    )


@posix_only
def test_a_closed_pipe():
    line = [*COMMAND, "bust", "--target", "9-60", "--format", "json"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@posix_only
def test_a_closed_standard_output():
    done = subprocess.run(COMMAND, stderr=subprocess.PIPE, preexec_fn=lambda: os.close(1))
    assert (done.returncode, done.stderr) == (2, b"rollorstop: standard output is closed: give --output\n")


@posix_only
def test_progress_on_a_terminal_and_ctrl_c(tmp_path):
    import termios

    (kept := tmp_path / "kept.txt").write_text("kept")
    terminal, stderr = os.openpty()
    termios.tcsetwinsize(stderr, (24, 80))
    line = [*COMMAND, "simulate", "--target", "9", "--games", "1e9", "-o", kept]
    with subprocess.Popen(
        line, stderr=stderr, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as process:
        os.close(stderr)
        shown = b""
        while b"%" not in shown:
            shown += os.read(terminal, 1000)
        process.send_signal(signal.SIGINT)
        while b"interrupted" not in shown:
            shown += os.read(terminal, 1000)
        assert process.wait() == 130
    os.close(terminal)
    assert b"Traceback" not in shown
    assert [path.read_text() for path in tmp_path.iterdir()] == ["kept"]


@posix_only
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGQUIT", "SIGINT"])
@pytest.mark.parametrize("line", ["simulate --target 9 --games 99 --log kept.csv", "sheet --target 9 -o kept.csv"])
def test_a_signal_while_writing_leaves_no_draft(tmp_path, line, name):
    (tmp_path / "kept.csv").write_text("kept")
    done = signalled(tmp_path, [*COMMAND, *line.split()], name, "event == 'os.chmod'")
    told = (130, b"rollorstop: interrupted\n") if name == "SIGINT" else (-getattr(signal, name), b"")
    assert (done.returncode, done.stderr) == told
    assert [path.read_text() for path in tmp_path.iterdir() if path.is_file()] == ["kept"]


@posix_only
def test_a_hangup_under_nohup_changes_nothing(tmp_path):
    (tmp_path / "new.csv").write_text("old")
    line = [*COMMAND, "sheet", "--target", "9", "-o", "new.csv"]
    assert signalled(tmp_path, line, "SIGHUP", "event == 'os.chmod'", signal.SIG_IGN).returncode == 0
    assert (tmp_path / "new.csv").read_text().startswith("target,")


@posix_only
@pytest.mark.parametrize("module", ["signal", "click", "rollorstop.game.rules", "numpy._core._multiarray_umath"])
@pytest.mark.parametrize("way", WAYS_TO_START)
def test_ctrl_c_during_start_up(tmp_path, way, module):
    line = [*WAYS_TO_START[way], "match", "--target", "6"]
    done = signalled(tmp_path, line, "SIGINT", f"event == 'import' and arguments[0] == {module!r}")
    assert done.returncode in (130, -signal.SIGINT)
    assert done.stderr in (b"", b"rollorstop: interrupted\n")


def test_nothing_is_imported_before_the_command_is_ready_for_ctrl_c():
    script = "import sys; old = {*sys.modules}; import rollorstop.__main__; print(*sorted(sys.modules.keys() - old))"
    assert output(sys.executable, "-c", script).split() == [b"rollorstop", b"rollorstop.__main__"]


@posix_only
@pytest.mark.parametrize(
    "line",
    [
        "{} score - --target 9 -o n.csv < n.csv",
        "{} score /dev/stdin --target 9 -o n.csv < n.csv",
        "{} verify --target 9 -o link.csv < n.csv",
        "cat n.csv | {} score - --target 9 -o n.csv",
        "{} score n.csv --target 9 >> link.csv",
        "{} verify - --target 9 < n.csv >> n.csv",
        "{} simulate --target 9 --games 9 --log n.csv >> n.csv",
    ],
)
def test_a_run_never_writes_into_its_other_file(tmp_path, line):
    (tmp_path / "n.csv").write_text("A,B\n7,8\n")
    (tmp_path / "link.csv").hardlink_to(tmp_path / "n.csv")
    done = subprocess.run(line.format(shlex.join(COMMAND)), shell=True, cwd=tmp_path, capture_output=True)
    assert (done.returncode, b" is also the " in done.stderr) == (2, True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["A,B\n7,8\n"] * 2


def test_a_piped_input_may_replace_an_earlier_answer(tmp_path):
    (earlier := tmp_path / "review.csv").write_text("A,B\n7,9\n")
    output(*COMMAND, "score", "-", "--target", "9", "-o", earlier, stdin="A,B\n7,8\n")
    assert earlier.read_text().startswith("kind,")


def in_shell(folder, line):
    """Run a shell's line, in which `{}` is the command, with Python's streams buffered as they are by default."""
    line, environment = line.replace("{}", shlex.join(COMMAND)), os.environ | {"PYTHONUNBUFFERED": ""}
    return subprocess.run(line, shell=True, cwd=folder, env=environment, capture_output=True, timeout=120)


@posix_only
@pytest.mark.parametrize(
    "line",
    [
        "{} sheet --format csv -o /dev/stdout >> log.txt",
        "{} sheet --format csv -o /dev/stderr 2>> log.txt",
        "{} sheet --format csv -o /dev/fd/7 7>> log.txt",
        "ln -s /dev/stdout a; ln -s a b.csv; {} sheet -o b.csv >> log.txt",
        "ln -s /dev/fd a; {} sheet --format csv -o a/1 >> log.txt",
        "{} simulate --target 9 --games 9 --log /dev/fd/7 7>> log.txt",
        pytest.param("{} sheet --format csv -o /proc/self/fd/1 >> log.txt", marks=linux_only),
        pytest.param("exec 7>> log.txt; ({} sheet --format csv -o /proc/$$/fd/7 7>&-); exit", marks=linux_only),
    ],
)
def test_an_open_stream_keeps_what_it_held(tmp_path, line):
    (log := tmp_path / "log.txt").write_text("kept\n")
    assert in_shell(tmp_path, line).returncode == 0
    first, second, *_ = log.read_text().splitlines()
    assert (first, "," in second) == ("kept", True)


@posix_only
def test_saving_to_standard_output_keeps_its_order(tmp_path):
    save = "solve_round(Rules(9)).save('/dev/stdout', format='csv')"
    script = f"from rollorstop import Rules, solve_round; print('before'); {save}; print('after')"
    assert in_shell(tmp_path, f"{shlex.join([sys.executable, '-c', script])} > log.txt").returncode == 0
    first, second, *_, last = (tmp_path / "log.txt").read_text().splitlines()
    assert (first, "," in second, last) == ("before", True, "after")


@posix_only
def test_a_stream_that_is_open_for_reading_is_not_written(tmp_path):
    (kept := tmp_path / "kept.txt").write_text("kept")
    assert (in_shell(tmp_path, "{} sheet -o /dev/stdin < kept.txt").returncode, kept.read_text()) == (2, "kept")


@posix_only
def test_a_piped_input_may_go_on_to_a_named_pipe(tmp_path):
    done = in_shell(tmp_path, "printf 'A,B\\n7,8' | {} score - --target 9 --format csv -o /dev/stdout")
    assert done.stdout.startswith(b"kind,")


@pytest.fixture(params=[pytest.param("full", marks=linux_only), "closed", "closed pipe", "read-only"])
def break_standard_error(request):
    """A function for a new process to call, after which its standard error cannot be written."""

    def closed_pipe():
        reading, writing = os.pipe()
        os.dup2(writing, 2)
        os.close(reading)

    return {
        "full": lambda: os.dup2(os.open("/dev/full", os.O_WRONLY), 2),
        "closed": lambda: os.close(2),
        "closed pipe": closed_pipe,
        "read-only": lambda: os.dup2(os.open(os.devnull, os.O_RDONLY), 2),
    }[request.param]


def status_and_output(line, prepare):
    environment = os.environ | {"PYTHONUNBUFFERED": ""}  # a buffer that cannot be emptied fails again at the exit
    done = subprocess.run(line, stdout=subprocess.PIPE, env=environment, preexec_fn=prepare)
    return done.returncode, done.stdout


@posix_only
@pytest.mark.parametrize("line", ["round --target 0", "round --unknown"])
def test_a_refusal_without_standard_error(break_standard_error, line):
    assert status_and_output([*COMMAND, *line.split()], break_standard_error) == (2, b"")


@posix_only
def test_a_note_without_standard_error(break_standard_error):
    line = [*COMMAND, "compare", "--target", "3", "--dice", "1", "--one-die-from", "none,2", "--format", "csv"]
    usual = subprocess.run(line, capture_output=True)
    assert b"Skipped" in usual.stderr
    assert status_and_output(line, break_standard_error) == (0, usual.stdout)


@posix_only
def test_progress_without_standard_error(break_standard_error):
    script = """if True:
        import sys
        from rollorstop.commands import main
        def run(arguments):
            for label in ("first", "second") if sys.stderr else ():
                main._progress_bar(range(3), label).display()
            return 0
        main.run = run
        main.main()
    """
    assert status_and_output([sys.executable, "-c", script], break_standard_error) == (0, b"")


@posix_only
def test_a_closed_pipe_while_standard_output_is_closed():
    reading, writing = os.pipe()
    os.close(reading)
    line = [*COMMAND, "sheet", "-o", f"/dev/fd/{writing}"]
    done = subprocess.run(line, stderr=subprocess.PIPE, pass_fds=[writing], preexec_fn=lambda: os.close(1))
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


@posix_only
def test_ctrl_c_writes_nothing_to_a_file_that_took_the_place_of_standard_error():
    script = """if True:
        import os, signal
        from rollorstop.commands.signals import end_cleanly_on_signals
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        end_cleanly_on_signals()
        os.dup2(1, 2)
        signal.raise_signal(signal.SIGINT)
    """
    assert status_and_output([sys.executable, "-c", script], lambda: os.close(2)) == (130, b"")


def test_a_draft_is_closed_before_it_is_removed_as_windows_demands(tmp_path):
    script = """if True:
        import pathlib, signal, sys
        from rollorstop.commands.signals import end_cleanly_on_signals
        from rollorstop.show.files import replacing
        def as_on_windows(event, arguments):
            if event == "os.remove" and not file.closed:
                raise PermissionError
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        end_cleanly_on_signals()
        with replacing(pathlib.Path("new.csv"), "log") as file:
            file.write(b"a part")
            sys.addaudithook(as_on_windows)
            signal.raise_signal(signal.SIGINT)
    """
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert (done.returncode, list(tmp_path.iterdir())) == (130, [])


@pytest.mark.parametrize(
    ("platform", "ending"), [("win32", (141, b"")), ("linux", (2, b"rollorstop: cannot write: Invalid argument"))]
)
def test_an_invalid_argument_is_a_closed_pipe_on_windows_only(platform, ending):
    script = f"""if True:
        import errno, sys
        from rollorstop.commands import main, output
        def write(self, content):
            sys.platform = {platform!r}
            raise OSError(errno.EINVAL, "Invalid argument")
        output.Output.write = write
        main.main()
    """
    done = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert (done.returncode, done.stderr.strip()) == ending
