"""What the engine tells a student. A message is an id and its arguments until it is shown.

Gradebooks store the ids, so never remove one or rename its arguments.
"""

import re
from collections import defaultdict
from typing import Any, TypedDict

from grader.core.language import ENGLISH, N_, _, speaking


class Message(TypedDict):
    id: str
    args: dict[str, Any]  # numbers, or further text


# A string is shown as it is: a value, or an author's or Python's own words. A list is lines.
Text = str | Message | list["Text"]


def message(id: str, /, **args: "Text | float") -> Message:
    return {"id": id, "args": args}


def message_id(text: Text) -> str:
    return text["id"] if isinstance(text, dict) else ""


def find(text: Text | float, id: str) -> Message | None:
    """The message with this id, at any depth."""
    if isinstance(text, dict) and text["id"] == id:
        return text
    inner = text["args"].values() if isinstance(text, dict) else text if type(text) is list else ()
    return next(filter(None, (find(each, id) for each in inner)), None)


def wording(text: Text | float) -> str:
    """In the current language."""
    if isinstance(text, list):
        return "\n".join(filter(None, map(wording, text)))
    if isinstance(text, dict):
        args = defaultdict(str, {name: wording(each) for name, each in text["args"].items()})
        if text["id"] == "filled_in":
            return re.sub(r"\{(\d+)\}", lambda found: args[found[1]], args["words"])
        return _(CATALOGUE.get(text["id"], text["id"])).format_map(args)
    return f"{text:g}" if isinstance(text, float) else str(text)


def in_english(text: Text) -> str:
    """For the judge, so that no result depends on the reader's language."""
    with speaking(ENGLISH):
        return wording(text)


CATALOGUE = {
    # How two values differ.
    "at_place": N_("at {place}: {difference}"),
    "value_differs": N_("{actual} should be {expected}"),
    "shape_differs": N_("the shape is {actual}, not {expected}"),
    "length_differs": N_("the length is {actual}, not {expected}"),
    "kind_differs": N_("this is {actual}, not {expected}"),
    "type_differs": N_("The type is {actual}, and the test wants {expected}."),
    "sides_differ": N_("The test finds {first} and {second}, which should be equal."),
    "member_repeated": N_("a member is listed twice"),
    "member_missing": N_("{member} is missing"),
    "member_extra": N_("{member} should not be there"),
    "key_missing": N_("the key {member} is missing"),
    "key_extra": N_("the key {member} should not be there"),
    "an_array": N_("an array of shape {shape}"),
    "a_sequence": N_("a {type} of length {length}"),
    "a_truth_value": N_("a truth value"),
    "a_number": N_("a single number"),
    "a_type": N_("a {type}"),
    "in_cell": N_("in row {row}, column {column}: {difference}"),
    "in_row": N_("in row {row}: {difference}"),
    "columns_differ": N_("the columns are {actual}, not {expected}"),
    "index_differs": N_("the row at position {position} is labelled {actual}, not {expected}"),
    "rows_differ": N_("there are {actual} rows, not {expected}"),
    # What a test expected.
    "filled_in": "{words}",  # an author's own words, with values for {0}, {1} ...
    "less_than": N_("less than {value}"),
    "at_most": N_("at most {value}"),
    "more_than": N_("more than {value}"),
    "at_least": N_("at least {value}"),
    "subset_of": N_("nothing outside {value}"),
    "superset_of": N_("all of {value}"),
    "roughly": N_("{value}, roughly"),
    "yours": N_("  yours:    {value}"),
    "expected": N_("  expected: {value}"),
    "differs": N_("  differs:  {value}"),
    "one_number": N_("one number"),
    "numbers_in_shape": N_("numbers in the shape ({sizes})"),
    "answer_should_be": N_("The answer should be {wanted}."),
    "answer_shape": N_("The answer has the shape {shape}. It should be {wanted}."),
    "answer_not_finite": N_("The answer holds NaN or an infinity."),
    "answer_form": N_("The answer does not have the form that the docstring describes ({error})."),
    "answer_wrong": N_("The answer is not right."),
    "answer_unreadable": N_("(unreadable)"),
    "returned_none": N_("{function} returned None. Unless you meant that, a `return` is missing."),
    "printed_not_returned": N_("Printing is not returning."),
    "compares_views": N_("The test first puts both answers into the form that it compares."),
    "compares_a_part": N_("The test compares this, taken from your answer."),
    "compares": N_("The test compares `{code}`."),
    "requires": N_("The test requires `{code}`."),
    "depends_on_earlier_calls": N_(
        "This call is right when it comes first, and wrong after other calls. Look for a global "
        "variable or a default argument that keeps its contents."
    ),
    "object_for_data": N_("The test needs a plain value here, and gets an object of {type}."),
    "made_up_files": N_("In this test, open() can only read the files that the test names."),
    "equal_to_all": N_("Your {type} says that it equals objects that differ from it."),
    "endless_iteration": N_("This iterator gave over {count} items. Does it ever stop?"),
    "empty_array": N_("The answer is empty, and it should hold values."),
    "standard_input": N_("# Standard input: {text}"),
    "calls_too_many": N_("# Over {count} calls, which end with {last}"),
    "call_too_long": N_("# Too long to keep here: `gradebox check` shows this call."),
    # A call that gave no answer.
    "frame": N_("{file}, line {line}, in {function}\n    {code}"),
    "not_written": N_("{function} is not written yet."),
    "not_defined": N_("{function} could not be defined. Line {line}: {reason}."),
    "renamed": N_(
        "Your file has no function {function}, but it has {similar}. If you renamed it, change "
        "the name back."
    ),
    "absent": N_(
        "Your file has no function {function}. It must stand at the top level, not indented."
    ),
    "name_absent": N_("Your file does not define {name}. It must stand at the top level."),
    "wrong_signature": N_(
        "{function} is called with {given}, but yours takes ({parameters}). Restore the stub's "
        "signature."
    ),
    "one_argument": N_("1 argument"),
    "arguments": N_("{count} arguments"),
    "no_input": N_("{error}. Nobody types anything here: use the arguments, not input()."),
    "no_access": N_("{error}. Graded code cannot use other files, programs or the network."),
    "package_confined": N_(
        "{error}. {module} needs sockets, pipes or new processes, and graded code cannot use them. "
        "Write your code without it."
    ),
    "name_skipped": N_("{error}, because line {line} was skipped. {reason}."),
    "import_refused": N_(
        "ModuleNotFoundError: {module} is not allowed in this exercise. You may import {allowed} "
        "and Python's standard library"
    ),
    "cannot_send": N_("A value that {function} hands back is {problem}."),
    "too_deep": N_("nested too deeply, or contains itself"),
    "too_large": N_("endless, or too large"),
    "too_many_digits": N_("an integer with too many digits"),
    "not_plain_data": N_("of the type {type}, which is not plain data"),
    "damaged": N_("garbled"),
    # Limits.
    "call_timeout": N_("This call ran for over {seconds} s. Look for a loop that never ends."),
    "call_slept": N_("This call slept or waited for too long."),
    "part_timeout": N_("This part's calls took over {seconds} s."),
    "checking_timeout": N_("Checking this answer took far longer than it should."),
    "out_of_memory": N_("{function} ran out of memory."),
    "answers_too_large": N_("The answers are far larger than they should be."),
    "too_many_threads": N_("Your code started more than {limit} threads."),
    "interfered": N_("Your code interfered with the connection to the grader."),
    "crashed": N_("Your code ended or crashed Python in the middle of a call."),
    # Loading a file.
    "source_too_long": N_("The code is over {megabytes} MB long."),
    "cannot_load": N_("Your file could not be loaded: its top level hangs or ends Python."),
    "line_skipped": N_("Line {line} of {file} was skipped. {reason}."),
    "statement_hung": N_("It took too long, or ended Python"),
    "nested_too_deeply": N_("The code is nested too deeply"),
    "below_a_stop": N_(
        "It comes after an error or an exit(), and does not simply define a new name"
    ),
    "in_a_broken_cell": N_(
        "Its cell has a syntax error, and the line does not simply define a new name"
    ),
    "read_again": N_(
        "We tried your code again, with the lines after an exit() run too. That counts for each "
        "part where it scores more."
    ),
    "notebook_read_again": N_(
        "We tried your notebook again: the lines after an error ran too, __name__ was not "
        "'__main__', and functions from %%writefile replaced the notebook's own. That counts for "
        "each part where it scores more."
    ),
    "annotations_ignored": N_("The type hints on line {line} of {file} were ignored. {reason}."),
    "unshadowed": N_(
        "A variable in {file} hides the function {name}. We graded with the function, because that "
        "scores more. Give the variable another name."
    ),
    "defined_twice": N_(
        "{function} is defined twice, on lines {first} and {last}. Python uses the later one."
    ),
    "wide_space": N_(
        "Line {line} of {file} has a full-width space ({code}), which Python refuses. We read each "
        "as two spaces. Switch your input method to half-width (English) when you type code."
    ),
    "unseen_character": N_(
        "Line {line} of {file} has an invisible character ({code}), which Python refuses. We "
        "replaced it. Such characters come from pasting a web page."
    ),
    "full_width_character": N_(
        "SyntaxError: {character} is a full-width or typographic character. Switch your input "
        "method to half-width (English), and type it again"
    ),
    "needs_newer_python": N_("{feature} needs Python {version}, which is newer than this one"),
    "held_for_newer_python": N_(
        "Your code needs a newer Python than the grader's {version}, so staff will look at it."
    ),
    "newer_than_the_grader": N_(
        "You run Python {yours}, and the course grades with {version}. Use nothing newer."
    ),
    "feature_too_new": N_(
        "Line {line} of {file} uses {feature}, which needs Python {needs}. The course grades with "
        "{version}, where it fails. Write it another way."
    ),
    "forbidden": N_("This exercise does not allow {name}. Write that step yourself."),
    "forbidden_names": N_("Your code may not call {names}."),
    # The search for a slip. It names a kind of thing to check, and never the edit.
    "small_change": N_("A small change at this line makes the failing public tests pass. {advice}"),
    "several_lines": N_(
        "A small change at any one of these lines makes the failing public tests pass."
    ),
    "one_of_the_lines": N_("{file}, line {line}: {advice}"),
    "check_operator": N_("Check the operators."),
    "check_comparison": N_("Check the comparison."),
    "check_condition": N_("Check the condition."),
    "check_constant": N_("Check the constants."),
    "check_name": N_("Check that each variable is the one that you mean."),
    "check_function": N_("Check that each function is the one that you mean."),
    "check_order": N_("Check which value goes in which position."),
    "check_arguments": N_("Check the arguments of each call."),
    "check_index": N_("Check the indices and slices."),
    "check_off_by_one": N_("Look for an off-by-one error."),
    "check_axis": N_("Check the axes and shapes of the arrays."),
    "check_transpose": N_("Check which way round the rows and columns are."),
    "check_direction": N_("Check the order of the items."),
    "check_sign": N_("Check the signs."),
    "check_brackets": N_("Check which operation happens first."),
    "check_copy": N_("Check whether two names refer to the same object."),
    "check_sharing": N_("Check whether the entries are separate objects."),
    "check_missing": N_("Compare it with the handout: a step may be missing."),
    "check_extra": N_("Compare it with the handout: it may do something that it should not."),
    "check_sequence": N_("Check the order of the statements here."),
    "check_loop": N_("Check whether it belongs inside the loop or outside it."),
    "check_indentation": N_("Check its indentation."),
    "check_exit": N_("Check what should happen to the loop here."),
    "check_update": N_("Check that every variable that should change here does change."),
    "check_return": N_("Check what the function returns."),
    "return_in_loop": N_("A `return` inside a loop ends the function before the next round."),
    "first_not_finite": N_("A NaN or an infinity first appears on line {line}."),
    "entries_shared": N_(
        "After line {line}, the entries of `{name}` are all one and the same object. A change to "
        "one shows in all."
    ),
    "argument_changed": N_("Line {line} changes the argument `{name}`, for its caller too."),
    "only_empty_input": N_("Every failing public call has an empty argument."),
    "all_reversed": N_("In every failing public call, your answer is the expected one reversed."),
    "all_transposed": N_("In every failing public call, your rows are the expected columns."),
    "all_negated": N_("In every failing public call, your answer has the opposite sign."),
    "all_times": N_(
        "In every failing public call, your answer is {factor} times the expected one."
    ),
    "all_offset": N_("In every failing public call, your answer is off by {offset}."),
    "all_shifted": N_("In every failing public call, your items are shifted by one place."),
    "one_too_few": N_("In every failing public call, one item is missing at an end."),
    "one_too_many": N_("In every failing public call, there is one item too many at an end."),
    "not_normalised": N_(
        "In every failing public call, your numbers are in the right proportion, but they do not "
        "add up to 1."
    ),
    # Exceptions, in a learner's words.
    "on_line": N_("On line {line}: {meaning}"),
    "about_name": N_("Python does not know this name. Check its spelling, and your imports."),
    "about_unbound": N_("this variable is read before the function has given it a value."),
    "about_index": N_("an index is outside its list or array. With n items, the last is n - 1."),
    "about_dimensions": N_("there are more indices than the value has dimensions."),
    "about_empty": N_("this needs at least one item, and there is none."),
    "about_key": N_("the dictionary or set does not have this key."),
    "about_zero": N_("something is divided by zero. Which input makes the divisor 0?"),
    "about_recursion": N_("the calls go on and on. Does each one come closer to a base case?"),
    "about_overflow": N_("a number has become too large to store."),
    "about_changed_size": N_("a dictionary or set is changed while a loop goes through it."),
    "about_none": N_(
        "a value is None. A function with no `return` gives None, and so do sort() and append()."
    ),
    "about_not_callable": N_(
        "round brackets follow something that is not a function. Indexing takes [ ], and "
        "multiplying takes *."
    ),
    "about_not_a_collection": N_("a value is used as if it were a list, and it is not one."),
    "about_unhashable": N_("a list, set or array cannot be a key or a set's member. A tuple can."),
    "about_whole_number": N_("a whole number is needed here. Note that / always gives a float."),
    "about_immutable": N_("this kind of value cannot be changed. Build a new one."),
    "about_argument_count": N_("the arguments of a call do not fit the function's parameters."),
    "about_types": N_("an operator is given two kinds of value that it cannot combine."),
    "about_attribute": N_("this value has no such method or attribute. Check its type."),
    "about_shapes": N_("the shapes of the arrays do not fit. Print each `.shape`."),
    "about_truth_value": N_("a whole array stands where one True or False is needed."),
    "about_unpacking": N_("the number of names differs from the number of values for them."),
    "about_domain": N_("a function such as log or sqrt is given a number outside its domain."),
    # Marks.
    "follow_through": N_(
        "This part keeps its points: it passes when it gets right answers from {functions}. "
        "Mend {functions}."
    ),
    "charged_once": N_(
        "{function} and {other} miss the same corner case. It costs points only in {other}."
    ),
    "mend_first": N_("This part calls {function}, which fails. Mend {function} first."),
    "scoring_rule": N_(
        "In each part, the public tests carry a quarter of the points and the hidden tests the "
        "rest. Corner cases and conventions together cost at most a fifth of a part. If a part "
        "fails only because it calls an earlier function that is wrong, it keeps its points."
    ),
    # Lateness. Each of these completes "Handed in ...".
    "late": N_("late"),
    "late_by": N_("{days}{hours}{minutes}late"),
    "days": N_("{count} d "),
    "hours": N_("{count} h "),
    "minutes": N_("{count} min "),
    "after_cutoff": N_("after the cut-off"),
    "with_later_work": N_("with a later assignment"),
    "time_unread": N_("at an unreadable time ({text})"),
    "new_since_deadline": N_("new since the deadline"),
    # Notebooks.
    "cell_line_skipped": N_("Line {line} of cell {cell} was skipped. {reason}."),
    "in_text_cell": N_(
        "{function} is in a {kind} cell, which does not run. Change it to a code cell"
    ),
    "under_cell_magic": N_(
        "{function} is in a {kind} cell, so the notebook does not define it. Remove that magic"
    ),
    "colab_cell_restored": N_(
        "Colab's export commented out the cell at line {line}, because of its %% magic. We ran it."
    ),
}
