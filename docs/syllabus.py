"""Prints docs/syllabus.md from the manifests. `make docs` runs this."""

from grader.core.course import Course


def syllabus(course: Course) -> str:
    hours = sum(exercise.minutes for exercise in course.exercises) / 60
    lines = [
        "# Syllabus",
        "",
        f"{len(course.exercises)} exercises in {len(course.units)} units, about {hours:.0f} hours "
        "in all. Each stands alone.",
        "Minutes are estimates, not measured on students. `make docs` writes this page.",
    ]
    for unit in course.units:
        lines += ["", f"## {unit}", "", "| Exercise | Teaches | Minutes |", "|---|---|---|"]
        lines += [
            f"| [`{each.id}`](../exercises/{each.id}/README.md) | {each.teaches} | {each.minutes} |"
            for each in course.exercises
            if each.unit == unit
        ]
    return "\n".join(lines)


if __name__ == "__main__":
    print(syllabus(Course.bundled()))
