"""Hard's search, which tries each move in many imagined deals. It needs numba, so it is imported only when used."""
