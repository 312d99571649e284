"""The command `python -m benchmarks.coach`."""

from .computer.coach import main

if __name__ == "__main__":
    main()
