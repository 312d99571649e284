"""The command `python -m benchmarks.ratings`."""

from .computer.ratings import main

if __name__ == "__main__":
    main()
