"""A match with a real deck: its pad, its seats, and who keeps its score."""
