"""Start the command from a checkout: `python cli.py sheet`."""

import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).resolve().parent / "solver"))
    from rollorstop.commands.main import main

    main()
