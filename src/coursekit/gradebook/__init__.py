"""The gradebook: its tables, the one writer of results and the one reader of marks."""
