"""Import poker hand histories, replay every hand, and audit who was paid."""
