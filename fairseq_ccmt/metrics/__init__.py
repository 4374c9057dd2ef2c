"""Scores for graded output."""
