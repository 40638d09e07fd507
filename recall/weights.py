"""The gate's weights, written by scripts/fit_gate.py. evidence.py says what each feature is."""

NEED = {
    "bias": -3.29,
    "personal": 0.48,
    "acquaintance": 0.87,
    "study": 1.45,
    "worth": 3.11,
    "runner_up": 0.34,
    "coverage": 0.61,
    "general_coverage": 1.7,
    "study_words": -0.42,
    "study_length": -1.48,
    "rare_word": 2.59,
    "worst_miss": -1.13,
    "related": 1.15,
    "translated": 2.09,
    "misspelled": 1.17,
    "resemblance": 1.47,
    "length": -0.54,
    "store_size": -0.31,
}

CHOICE = {
    "bias": -7.12,
    "ratio": 4.94,
    "share": 2.45,
    "place": -0.36,
    "lead": 1.58,
    "coverage": 2.19,
    "news": 0.58,
}
