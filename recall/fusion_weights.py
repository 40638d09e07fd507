"""The fusion's weights, written by scripts/fit_fusion.py. fusion.py says what each feature is."""

ORDER = {
    "bias": 0.0,
    "words": 1.72,
    "words_ratio": 1.72,
    "relevance": 0.0,
    "cosine_z": 0.9,
    "lift": 3.46,
    "typicality": -8.71,
}

CHOICE = {
    "bias": 0.0,
    "words": 0.84,
    "words_ratio": 1.47,
    "relevance": 0.88,
    "cosine_z": 0.91,
    "lift": 3.12,
    "typicality": -8.7,
}

NEED = {
    "bias": -1.11,
    "offline": 0.64,
    "general": -1.6,
    "words": 1.8,
    "cosine_z": -0.14,
    "lift": 8.6,
    "store_size": -0.37,
}
