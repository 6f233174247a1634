"""Shows results to people and to other programs: terminal, HTML and exports."""
