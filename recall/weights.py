"""The gate's weights, written by scripts/fit_gate.py. evidence.py says what each feature is."""

NEED = {
    "bias": -3.41,
    "personal": 0.47,
    "acquaintance": 0.88,
    "study": 1.4,
    "worth": 3.12,
    "runner_up": 0.32,
    "coverage": 0.79,
    "general_coverage": 1.65,
    "study_words": -0.43,
    "study_length": -1.48,
    "rare_word": 2.54,
    "worst_miss": -1.03,
    "related": 1.19,
    "translated": 2.03,
    "misspelled": 1.18,
    "resemblance": 1.45,
    "length": -0.54,
    "store_size": -0.3,
}

CHOICE = {
    "bias": -7.01,
    "ratio": 4.35,
    "share": 3.11,
    "place": 0.06,
    "lead": 1.25,
    "coverage": 2.06,
    "news": 0.64,
}
