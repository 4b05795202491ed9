"""`python -m symlt`"""

import sys

from symlt.cli import main

if __name__ == "__main__":
    sys.exit(main())
