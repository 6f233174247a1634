"""Transcribes the text that poker rooms write. Knows no poker judgement and repairs nothing."""
