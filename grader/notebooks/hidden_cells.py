"""The marks of an exported hidden test, whose text carries the reference and the seed."""

ID_PREFIX = "gradebox-hidden"
# nbconvert's templates leave out such a cell's text, so feedback does in any course.
METADATA = {"transient": {"remove_source": True}}
