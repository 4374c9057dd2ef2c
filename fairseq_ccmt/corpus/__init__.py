"""Segment pairs, the built folder and public test sets."""
