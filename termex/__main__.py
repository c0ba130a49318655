"""Run the command as `python -m termex`."""

import sys

from termex.cli import main

if __name__ == "__main__":
    sys.exit(main())
