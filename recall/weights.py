"""The gate's weights, written by scripts/fit_gate.py. evidence.py says what each feature is."""

NEED = {
    "bias": -3.29,
    "personal": 0.47,
    "acquaintance": 0.86,
    "study": 1.44,
    "worth": 3.09,
    "runner_up": 0.35,
    "coverage": 0.62,
    "general_coverage": 1.7,
    "study_words": -0.42,
    "study_length": -1.47,
    "rare_word": 2.61,
    "worst_miss": -1.14,
    "related": 1.16,
    "translated": 2.1,
    "misspelled": 1.16,
    "resemblance": 1.48,
    "length": -0.53,
    "store_size": -0.31,
}

CHOICE = {
    "bias": -7.06,
    "ratio": 4.9,
    "share": 2.46,
    "place": -0.39,
    "lead": 1.58,
    "coverage": 2.18,
    "news": 0.56,
}
