"""Gradescope: the autograder zip, and what it runs in the container."""

from grader.integrations.gradescope.package import package_gradescope

__all__ = ["package_gradescope"]
