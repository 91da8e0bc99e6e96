"""`python cli.py ...` in a checkout is the same as `gradebox ...`."""

from grader.cli import main

if __name__ == "__main__":
    main()
