"""The records that the layers pass to each other, the errors and the clock."""
