"""Work that no person's request starts: due timers, the computers' searches, and a daily deal's par."""
