"""The fusion's weights, written by scripts/fit_fusion.py. fusion.py says what each feature is."""

ORDER = {
    "bias": 0.0,
    "words": 2.13,
    "words_ratio": 1.77,
    "relevance": 0.0,
    "cosine_z": 0.9,
    "lift": 3.7,
    "typicality": -8.92,
}

CHOICE = {
    "bias": 0.0,
    "words": 1.62,
    "words_ratio": 1.62,
    "relevance": 0.47,
    "cosine_z": 0.9,
    "lift": 3.5,
    "typicality": -8.88,
}

NEED = {
    "bias": -1.49,
    "offline": 0.51,
    "general": -2.07,
    "words": 2.13,
    "cosine_z": -0.95,
    "lift": 18.8,
    "store_size": 0.07,
}
