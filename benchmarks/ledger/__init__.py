"""What a long ledger costs: `python -m benchmarks.ledger`."""
