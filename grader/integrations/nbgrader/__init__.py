"""nbgrader courses: grading them on our sandbox, and writing our exercises as one."""
