"""Holographic: long-term memory for Hermes Agent, as a MemoryProvider and as a Python API."""
