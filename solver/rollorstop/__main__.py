"""Where `rollorstop` and `python -m rollorstop` start."""


def start() -> None:
    """Load the command and run it. While it loads, Ctrl-C ends the process without a traceback."""
    try:
        import signal
    except KeyboardInterrupt:
        raise SystemExit(130) from None
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    from rollorstop.commands.main import main

    main()


if __name__ == "__main__":
    start()
