"""The gate's weights, written by scripts/fit_gate.py. evidence.py says what each feature is."""

NEED = {
    "bias": -3.15,
    "personal": 0.5,
    "acquaintance": 0.96,
    "study": -0.09,
    "worth": 2.86,
    "runner_up": 0.31,
    "coverage": 0.79,
    "general_coverage": 2.08,
    "study_words": -0.57,
    "rare_word": 2.62,
    "worst_miss": -1.14,
    "related": 0.99,
    "translated": 2.04,
    "misspelled": 1.03,
    "resemblance": 1.56,
    "length": -0.47,
    "store_size": -0.34,
}

CHOICE = {
    "bias": -5.35,
    "ratio": 3.27,
    "share": 3.03,
    "place": -0.77,
    "coverage": 2.34,
    "news": 0.62,
}
