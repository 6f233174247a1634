"""Turns files into committed batches, on every core."""
