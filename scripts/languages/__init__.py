"""Builders of the analyser's word lists."""
