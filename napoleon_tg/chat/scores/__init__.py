"""The commands and buttons of the scoreboard."""
