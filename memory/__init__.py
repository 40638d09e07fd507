"""The use cases, a module a subject. Each takes a `Context`, and enforces who may write."""
