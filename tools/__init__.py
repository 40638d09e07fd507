"""The agent's tools: schemas, argument coercion, one handler an action, and JSON replies."""
