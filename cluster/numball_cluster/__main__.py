"""`python -m numball_cluster`."""

import sys

from numball_cluster.command import main

if __name__ == "__main__":
    sys.exit(main())
