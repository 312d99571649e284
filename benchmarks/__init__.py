"""The benchmarks. docs/figures.md has their commands, methods and results."""
