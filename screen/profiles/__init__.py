"""The screen's vocabulary, one text file a language. `shared.txt` explains the format and every role."""
