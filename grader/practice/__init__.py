"""The student's side: a workspace, checking in it, and handing in from it."""
