"""What gets in: names, dates, duplicates and conflicts, and facts taken from messages."""
