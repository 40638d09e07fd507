"""Builders of the word lists and the gate. They are not part of the installed package."""
