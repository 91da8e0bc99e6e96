"""A suite's inputs and answers as data, so that it can run where there is no reference."""

import zlib

from grader.course.model import Exercise
from grader.errors import GradeboxError
from grader.judge.diagnosis import Mark, Variant
from grader.judge.examiner import Examiner
from grader.judge.key import PUBLIC_SEED
from grader.sandbox import wire

FORMAT = 1


def record(exercise: Exercise, seed: bytes = PUBLIC_SEED, *, hidden: bool = False) -> bytes:
    examiner = Examiner(exercise, seed, hidden=hidden)
    key = examiner.key
    assert key.reference
    for test in examiner.tests:
        if fault := examiner.own_fault(test):
            raise GradeboxError(f"{fault}\nRun `gradebox verify {exercise.id}`.")
    # The first run also asked the reference while drawing. Only the tests' own questions are kept.
    key.forget_answers()
    for test in examiner.tests:
        examiner.run(test, key.reference)
    draws, answers = dict(key.draws), dict(key.answers)
    marks = {
        (variant, test.label): found
        for variant in range(len(examiner.variants))
        for test in examiner.tests
        if (found := examiner.variant_marks(variant, test))
    }
    content = {
        "format": FORMAT,
        "hidden": hidden,
        "draws": draws,
        "answers": answers,
        "mistakes": [variant.mistake for variant in examiner.variants],
        "marks": marks,
    }
    return zlib.compress(wire.encode(content))


def replay(exercise: Exercise, recording: bytes, seed: bytes = PUBLIC_SEED) -> Examiner:
    """`seed` matters only to the `rng` fixture of hidden tests, if any were recorded."""
    try:
        content = wire.decode(zlib.decompress(recording))
    except (zlib.error, wire.WireError):
        raise GradeboxError(f"The recording of {exercise.id} is damaged. Get a new kit.") from None
    if content["format"] != FORMAT:
        raise GradeboxError("This workspace was made by a newer gradebox. Upgrade gradebox.")
    examiner = Examiner(exercise, seed, hidden=content["hidden"], live=False)
    examiner.key.draws, examiner.key.answers = content["draws"], content["answers"]
    examiner.variants = [Variant(mistake) for mistake in content["mistakes"]]
    examiner.marks = {
        where: {position: Mark(*mark) for position, mark in marks.items()}
        for where, marks in content["marks"].items()
    }
    return examiner
