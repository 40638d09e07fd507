"""The only network code: one guarded HTTP client, the endpoints that it calls, and the model download."""
