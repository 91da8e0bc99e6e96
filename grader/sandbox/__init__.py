"""Running untrusted code: the wire format, the runner, its confinement and the fork server."""
