"""Where `rollorstop` and `python -m rollorstop` start."""


def start() -> None:
    """Load the command and run it. While it loads, Ctrl-C ends the process without a traceback."""
    try:
        import signal
    except KeyboardInterrupt:
        raise SystemExit(130) from None
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    import gc
    import os

    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the matrices are small, and waiting threads only spin
    gc.set_threshold(100_000)  # importing sympy makes many objects, and no garbage

    from rollorstop.commands.main import main

    try:
        main()
    finally:
        gc.freeze()  # spares a last search for it as Python exits


if __name__ == "__main__":
    start()
