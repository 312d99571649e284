"""The computer players, the coach and the ratings. Each has a short command in the folder above."""
