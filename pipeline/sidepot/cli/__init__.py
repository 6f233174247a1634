"""The `sidepot` command."""
