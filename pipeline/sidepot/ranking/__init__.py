"""Hand evaluation, descriptions and exact equity."""
