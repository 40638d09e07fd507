"""Builders of the lists behind `lang.meaning`."""
