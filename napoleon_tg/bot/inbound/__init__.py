"""Receives updates by polling or by webhook, checks them against people's limits, and runs them as jobs."""
