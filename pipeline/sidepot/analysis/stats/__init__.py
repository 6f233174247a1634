"""From stored decisions to the figures of each player."""
