"""Start the command from a checkout: `python cli.py sheet`."""

import sys

if __name__ == "__main__":
    try:
        from pathlib import Path

        sys.path.insert(0, str(Path(__file__).resolve().parent / "solver"))
        from rollorstop.__main__ import start
    except KeyboardInterrupt:
        sys.exit(130)
    start()
