"""What the replays found, and the checks that take more than one hand."""
