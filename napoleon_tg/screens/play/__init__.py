"""The screens of a table: the lobby, the board, the panel, real cards, results and the podium."""
