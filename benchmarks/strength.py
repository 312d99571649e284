"""The command `python -m benchmarks.strength`."""

from .computer.strength import main

if __name__ == "__main__":
    main()
