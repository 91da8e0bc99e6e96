"""The id and metadata of the exported cell that carries the hidden tests, reference and seed."""

GRADE_ID = "gradebox-secret"
# nbconvert's templates leave out such a cell, so feedback does in any course. The formgrader
# leaves out its score box too, which is why the points are on other cells.
METADATA = {"transient": {"remove_source": True}}
