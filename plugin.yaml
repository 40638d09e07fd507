name: holographic
version: 1.0.0
description: Long-term memory in one SQLite file. Recalls by meaning in 18 languages, with no model, key or network.
kind: exclusive
