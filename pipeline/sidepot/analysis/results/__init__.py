"""What was won and lost: in cash sessions, in tournaments and in home games."""
