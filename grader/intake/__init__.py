"""Reads folders, archives, LMS downloads and rosters, and finds each student's submissions."""
