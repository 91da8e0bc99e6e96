"""Marks and feedback, for the terminal, spreadsheets, an LMS and the browser."""
