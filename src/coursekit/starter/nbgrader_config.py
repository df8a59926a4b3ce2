"""Fetch assignments into release/, where their links to the lessons work."""

c = get_config()  # type: ignore[name-defined]  # noqa: F821

c.Exchange.assignment_dir = "release"
