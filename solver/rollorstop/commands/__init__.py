"""The command line. Each command imports its solver when it runs, which keeps `--help` quick."""
