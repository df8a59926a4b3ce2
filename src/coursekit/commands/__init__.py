"""What each verb of `course` does. A command calls the other packages, and prints."""
