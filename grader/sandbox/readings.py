"""The ways to read a file. A part that fails is tried under the others, and the best score counts.

A reading is a sum of these flags. They are plain integers, since each load sends and tests them.
"""

FIRST = 0
UNSHADOWED = 1  # a function that a top-level variable hides is put back
# Nothing stops, a notebook is not `__main__`, and the functions of a module that it writes win.
SECOND = 2
FLAGS = (UNSHADOWED, SECOND)
