"""A seeded simulator of cash games. It shares no code with the replay, and so can check it."""
