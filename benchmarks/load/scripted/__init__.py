"""The scripted players, and the times at which they saw and did things."""
