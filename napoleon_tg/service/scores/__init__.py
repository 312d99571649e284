"""What follows from the ledger without being asked for: an evening's winner, and a season's end and champion."""
