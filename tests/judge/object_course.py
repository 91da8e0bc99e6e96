"""A course with one exercise of each kind that plain functions cannot express."""

from grader.core.course import Course
from tests.support import write

HEADER = """
import pytest
from grader.testing import console_of, part, run_script
"""

TALLY = """
class Overdrawn(ValueError):
    def __init__(self, short):
        super().__init__("overdrawn", short)
        self.short = short

class Tally:
    def __init__(self, start):
        self.values = [start]

    def add(self, value):
        if sum(self.values) + value < 0:
            raise Overdrawn(-sum(self.values) - value)
        self.values.append(value)

    def mean(self):
        return sum(self.values) / len(self.values)

    def __iter__(self):
        return iter(self.values)

    def __add__(self, other):
        both = Tally(0)
        both.values = self.values + other.values
        return both

    def __eq__(self, other):
        return sorted(self) == sorted(other)
"""
TALLY_TESTS = '''
def numbers(rng):
    return tuple(rng.integers(1, LARGEST, size=3).tolist())

def filled(module, first, *rest):
    tally = module.Tally(first)
    for value in rest:
        tally.add(value)
    return tally

@part("Tally.add")
def test_add(solution, draw):
    """Each value is kept."""
    solution.agrees_in(lambda module, *values: filled(module, *values).values, draw(numbers, 6))

@part("Tally.add", corner=True)
def test_overdrawn(solution):
    """A total below 0 is refused."""
    with pytest.raises(solution.Overdrawn) as caught:
        solution.Tally(1).add(-4)
    assert isinstance(caught.value, ValueError)
    assert (caught.value.args, caught.value.short) == (("overdrawn", 3), 3)

@part("Tally.mean")
def test_mean(solution, reference, draw):
    """The mean is the total over the count."""
    for values in draw(numbers, 3):
        assert abs(filled(solution, *values).mean() - filled(reference, *values).mean()) < 1e-9

@part("Tally.__add__")
def test_sum(solution, draw):
    """Two tallies join."""
    for first, second, third in draw(numbers, 3):
        tally = solution.Tally(first)
        tally.values.append(second)
        joined = tally + solution.Tally(third)
        assert isinstance(joined, solution.Tally)
        assert list(joined) == [first, second, third]
        assert joined == solution.Tally(third) + tally
'''
TALLY_MISTAKES = '''
from grader.testing import mistake
from reference.tally import solution

@mistake("Tally.add")
def replaced_the_values(self, value):
    """You keep only the last value."""
    solution.Tally.add(self, value)
    self.values = [value]

@mistake("Tally.mean")
def divided_by_nothing(self):
    """You divide by 0."""
    return 1 / 0
'''

ORDER = """
def sort_in_place(values):
    values.sort()

def sorted_copy(values):
    return sorted(values)
"""
ORDER_TESTS = '''
KEPT = [3, 1, 2]

def shuffled(rng):
    return [LARGEST, *rng.integers(0, LARGEST, size=4).tolist()]

@part("sort_in_place")
def test_in_place(solution, draw):
    """The list itself is sorted."""
    for values in draw(shuffled, 3):
        expected = sorted(values)
        solution.sort_in_place(values)
        assert values == expected

@part("sorted_copy")
def test_copy(solution, draw):
    """The answer is sorted, and the list is left alone."""
    assert solution.sorted_copy(KEPT) == [1, 2, 3]
    assert KEPT == [3, 1, 2]
    for values in draw(shuffled, 3):
        assert solution.sorted_copy(values) == sorted(values)
'''

ADDER = """
count = int(input("How many? "))
print(sum(int(input()) for _ in range(count)))
"""
ADDER_TESTS = '''
@part("total")
def test_total(solution, draw):
    """The total is printed."""
    for values in draw(lambda rng: rng.integers(2, LARGEST, size=3).tolist(), 3):
        printed = run_script(solution, "".join(f"{each}\\n" for each in [3, *values]))
        assert printed == f"How many? {sum(values)}\\n"
'''

GREETER = """
def greet():
    print(f"Hello, {input()}!")
"""
GREETER_TESTS = '''
@part("greet")
def test_greeting(solution):
    """The name is read and greeted."""
    with console_of(solution, "Ada LARGEST\\n") as console:
        solution.greet()
    assert console.printed == "Hello, Ada LARGEST!\\n"
'''

SALES = """
def totals(sales):
    return sales.groupby("shop")[["sold"]].sum()
"""
SALES_TESTS = """
import pandas as pd

def sales(rng):
    sold = rng.integers(1, LARGEST, size=4)
    return (pd.DataFrame({"shop": list("baab"), "sold": sold}, index=[7, 5, 3, 1]),)

@part("totals")
def test_totals(solution, draw):
    "Each shop has a row."
    solution.totals.agrees_on(draw(sales, 3))

@part("totals", convention=True)
def test_left_alone(solution, draw):
    "The table is left alone."
    [(table,)] = draw(sales, 1)
    before = table.copy()
    solution.totals(table)
    pd.testing.assert_frame_equal(table, before)
"""

COIN = """
import random

class Coin:
    def __init__(self):
        self.last = None

    def toss(self, keep):
        side = random.random() < 0.5
        if keep:
            self.last = side
        return side

    def share(self, tosses):
        heads = sum(self.toss(False) for _ in range(tosses))
        return heads / tosses, self.last
"""
COIN_TESTS = '''
@part("Coin.toss")
def test_toss(solution):
    """A toss is kept only when asked."""
    coin = solution.Coin()
    coin.toss(False)
    assert coin.last is None

@part("Coin.share")
def test_share(solution):
    """Both sides come up, and no toss is kept."""
    share, last = solution.Coin().share(60)
    assert 0 < share < 1 and last is None
'''

TALLY_STUB = (
    "class Tally:\n    def __init__(self, start):\n        self.values = [start]\n"
    + "".join(
        f"    def {method}:\n        raise NotImplementedError\n"
        for method in ("add(self, value)", "mean(self)", "__add__(self, other)")
    )
)
EXERCISES = {
    "tally": (TALLY, TALLY_TESTS, {"Tally.add": 4, "Tally.mean": 3, "Tally.__add__": 3}, ""),
    "coin": (COIN, COIN_TESTS, {"Coin.toss": 5, "Coin.share": 5}, ""),
    "order": (ORDER, ORDER_TESTS, {"sort_in_place": 5, "sorted_copy": 5}, ""),
    "adder": (ADDER, ADDER_TESTS, {"total": 10}, "script = true"),
    "greeter": (GREETER, GREETER_TESTS, {"greet": 10}, ""),
    "sales": (SALES, SALES_TESTS, {"totals": 10}, 'packages = ["pandas"]'),
}


def make(root):
    files = {"exercises/course.toml": 'format = 1\ntitle = "Kinds"\nunits = ["One"]\n'}
    for name, (solution, tests, parts, settings) in EXERCISES.items():
        manifest = f'format = 1\ntitle = "{name}"\nunit = "One"\n{settings}\n'
        manifest += "".join(f'[[parts]]\nname = "{n}"\npoints = {p}\n' for n, p in parts.items())
        signatures = [line for line in solution.splitlines() if line.startswith("def ")]
        stub = "".join(f"{line}\n    raise NotImplementedError\n" for line in signatures)
        files |= {
            f"exercises/{name}/exercise.toml": manifest,
            f"exercises/{name}/README.md": f"# {name}",
            f"exercises/{name}/{name}.py": TALLY_STUB if name == "tally" else stub,
            f"exercises/{name}/test_public.py": HEADER + tests.replace("LARGEST", "9"),
            f"reference/{name}/test_hidden.py": HEADER + tests.replace("LARGEST", "999"),
            f"reference/{name}/solution.py": solution,
        }
    files["reference/tally/mistakes.py"] = TALLY_MISTAKES
    return Course(write(root, files))
