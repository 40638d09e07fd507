"""Builders of the lists behind `lang.meaning` and `lang.spelling`."""
