"""The staff workflows, written once for the command line and for scripts."""
