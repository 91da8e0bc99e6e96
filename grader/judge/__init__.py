"""The trusted side: runs suites against a runner, scores them and names mistakes."""
