"""The command `python -m benchmarks.company`."""

from .computer.company import main

if __name__ == "__main__":
    main()
