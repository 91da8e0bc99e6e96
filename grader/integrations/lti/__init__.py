"""The server as an LTI 1.3 tool: launches, deep links, the roster and grades."""
