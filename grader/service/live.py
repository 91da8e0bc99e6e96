"""How the class is getting on now, from its drafts and checks."""

from collections import defaultdict
from typing import NamedTuple

from grader.core.course import Exercise
from grader.gradebook import progress
from grader.gradebook.links import Person
from grader.gradebook.record import senders_of
from grader.gradebook.store import Gradebook


class Activity(NamedTuple):
    exercise: Exercise
    not_begun: list[Person]
    begun: list[Person]
    passing: list[Person]  # every public test, at their last check
    handed_in: list[Person]
    stuck: dict[str, list[Person]]  # by the first part that failed at their last check
    mistakes: list[tuple[str, list[Person]]]  # the commonest first


def activity(book: Gradebook, exercise: Exercise, people: list[Person]) -> Activity:
    checks, senders = progress.last_checks(book, exercise.id), senders_of(book, exercise.id)
    begun = progress.drafted(book, exercise.id) | checks.keys() | senders
    stuck: dict[str, list[Person]] = {part.name: [] for part in exercise.parts}
    mistakes: dict[str, list[Person]] = defaultdict(list)
    passing: list[Person] = []
    for person in people:
        if check := checks.get(person.id):
            (stuck.get(check.stuck_on, []) if check.stuck_on else passing).append(person)
            if check.mistake:
                mistakes[check.mistake].append(person)
    return Activity(
        exercise,
        [each for each in people if each.id not in begun],
        [each for each in people if each.id in begun],
        passing,
        [each for each in people if each.id in senders],
        stuck,
        sorted(mistakes.items(), key=lambda each: -len(each[1])),
    )
