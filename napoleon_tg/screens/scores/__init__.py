"""The screens of the scoreboard: /score, /ranking, /stats, /history and /export."""
