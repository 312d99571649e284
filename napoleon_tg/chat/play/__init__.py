"""The commands and buttons of a table, from /new to its last card."""
