import sys

from voice99.cli import main

if __name__ == "__main__":
    sys.exit(main())
