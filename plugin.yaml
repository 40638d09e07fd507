name: holographic
version: 1.0.0
description: Long-term memory in one SQLite file. Recalls by meaning in 18 languages, with no model, key or network.
kind: exclusive
# For a copy without pyproject.toml, which otherwise says the same.
python_dependencies: ["numpy>=1.26,<3", "pyyaml>=6.0.1,<7", "snowballstemmer>=3.1.1,<4"]
