"""Folders, archives, LMS downloads and rosters in; each student's submissions out."""
