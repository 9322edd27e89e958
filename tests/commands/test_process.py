"""The command as a process: pipes, signals, encodings and imports."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import rollorstop

COMMAND = [sys.executable, "-m", "rollorstop"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and terminals")


def output(*line, stdin="", **environment):
    done = subprocess.run(line, input=stdin.encode(), capture_output=True, env=os.environ | environment, check=True)
    assert done.stderr == b""
    return done.stdout


def test_both_ways_to_start():
    version = f"rollorstop {rollorstop.__version__}".encode()
    assert output(*COMMAND, "--version").strip() == version
    assert output(sys.executable, Path(__file__).parents[2] / "cli.py", "--version").strip() == version


@pytest.mark.parametrize(("line", "unloaded"), [("--help", "numpy"), ("verify --help", "numpy"), ("sheet", "sympy")])
def test_quick_commands_load_no_more_than_they_need(line, unloaded):
    script = (
        f"import sys; from rollorstop.commands.main import run; run({line.split()}); print({unloaded!r} in sys.modules)"
    )
    assert output(sys.executable, "-c", script).split()[-1] == b"False"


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
