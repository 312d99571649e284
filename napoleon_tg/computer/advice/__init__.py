"""What hints and the coach say of a move, and why."""
