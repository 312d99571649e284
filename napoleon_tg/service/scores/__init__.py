"""The ledger and the roster, and what follows from them: recounts, exports, evenings, seasons and champions."""
