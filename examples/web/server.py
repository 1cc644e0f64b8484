"""Starts the table in the browser. It is the same as `cardrules serve`, and takes its flags."""

import sys

from cardrules.cli import main

if __name__ == "__main__":
    sys.exit(main(["serve", *sys.argv[1:]]))
