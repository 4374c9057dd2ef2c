"""Reading, measuring, tagging and encoding text."""
