"""Courses: loading, validating, verifying and packaging them."""
