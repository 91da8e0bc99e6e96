from grader.testing import part

GENESIS = "0" * 64
HELLO = (GENESIS, "hello", 6, 45)
FAULTS = ["data", "link", "first", "work"]
FREE, UNPROVED = (GENESIS, "free", 0, 0), (GENESIS, "hello", 6, 0)
SHORT_FORKS = [([[HELLO]],), ([[UNPROVED], []],), ([[], [FREE]],)]


def payment(rng):
    payer, payee = rng.choice(["Ann", "Bo", "Zoë", "李明"], size=2, replace=False)
    return f"{payer} pays {payee} {rng.integers(1, 1000)}"


def unmined(rng, easiest=0, hardest=7):
    return rng.bytes(32).hex(), payment(rng), int(rng.integers(easiest, hardest + 1))


def any_block(rng):
    return ((*unmined(rng), int(rng.integers(1000))),)


def extend(rng, reference, chain, difficulties, genesis=GENESIS):
    """The chain with more blocks. Their nonces work, but are seldom the smallest that do."""
    chain = list(chain)
    for difficulty in difficulties:
        previous = reference.block_hash(chain[-1]) if chain else genesis
        while True:
            data = payment(rng)
            nonce = int(rng.integers(1000))
            tries = ((previous, data, int(difficulty), nonce + more) for more in range(100))
            if block := next(filter(reference.has_proof, tries), None):
                chain.append(block)
                break
    return chain


def ledger(rng, reference, fault=None, longest=3):
    """A chain that is valid, or has one of the `FAULTS`."""
    while True:
        difficulties = rng.integers(1, 6, size=rng.integers(2, longest + 1))
        genesis = rng.bytes(32).hex() if fault == "first" else GENESIS
        chain = extend(rng, reference, [], difficulties, genesis)
        place = int(rng.integers(len(chain)))
        previous, data, difficulty, nonce = chain[place]
        if fault == "data":
            chain[place] = (previous, payment(rng), difficulty, nonce)
        elif fault == "link":
            chain[place:] = extend(rng, reference, [], difficulties[place:], rng.bytes(32).hex())
        elif fault == "work":
            chain[place] = (previous, data, difficulty, nonce + 1)
            chain = extend(rng, reference, chain[: place + 1], difficulties[place + 1 :])
        if reference.is_valid(chain) == (fault is None):
            return (chain,)


def ledgers(draw, reference, count, **options):
    """`count` chains with each fault, and as many valid ones as all of those."""
    cases = draw(ledger, count * len(FAULTS), reference=reference, **options)
    for fault in FAULTS:
        cases += draw(ledger, count, reference=reference, fault=fault, **options)
    return cases


def forks(rng, reference, shared=0):
    """Chains with different amounts of work. Often one more has fake work or broken links."""
    trunk = extend(rng, reference, [], rng.integers(1, 4, size=shared))
    while True:
        plans = [
            rng.integers(1, 4, size=4),
            rng.integers(2, 5, size=rng.integers(2, 4)),
            rng.integers(3, 6, size=1),
        ]
        if len({sum(2**plan) for plan in plans}) == len(plans):
            break
    chains = [extend(rng, reference, trunk, plan) for plan in plans]
    forged = [*chains[2], (reference.block_hash(chains[2][-1]), payment(rng), 9, 0)]
    if rng.random() < 0.5:
        forged = [*chains[2], *chains[1][shared:], *chains[0][shared:]]
    if rng.random() < 0.6 and not reference.is_valid(forged):
        chains.append(forged)
    return ([chains[index] for index in rng.permutation(len(chains))],)


def height(rng):
    """A height at a halving, next to one, or anywhere."""
    offset = rng.choice([-1, 0, 1, rng.integers(210_000)])
    return (int(210_000 * rng.integers(1, 9) + offset),)


@part("block_hash")
def test_hashes(solution, draw):
    """The worked example, and random blocks with names that are not ASCII."""
    solution.block_hash.agrees_on([(HELLO,), *draw(any_block, 6)])


@part("mine")
def test_worked_nonce(solution):
    """The worked example's nonce is 45."""
    assert solution.mine(GENESIS, "hello", 6) == 45


@part("mine")
def test_random_nonces(solution, draw):
    """Random blocks, and one of difficulty 0."""
    solution.mine.agrees_on([*draw(unmined, 10), (GENESIS, "free", 0)])


@part("is_valid")
def test_chains(solution, reference, draw):
    """Valid chains, and chains with changed data, a broken link, a wrong start or no proof."""
    edges = [([],), ([HELLO],), ([UNPROVED],), ([FREE],)]
    solution.is_valid.agrees_on(ledgers(draw, reference, 2) + edges)


@part("halving")
def test_subsidies(solution):
    """50 at first, 25 from 210,000, still 12.5 at 629,999 and 6.25 from 630,000."""
    for block, coins in [(0, 50), (209_999, 50), (210_000, 25), (629_999, 12.5), (630_000, 6.25)]:
        assert solution.subsidy(block) == coins


@part("halving")
def test_supply(solution, draw):
    """The supply at the start, around halvings and in the far future."""
    solution.supply.agrees_on([(0,), (1,), (3,), *draw(height, 6), (100_000_000,)], rel=2e-7)


@part("best_chain")
def test_work_beats_length(solution, reference, draw):
    """One block of difficulty 4 beats three of difficulty 2."""
    for (chains,) in draw(long_and_short, 1, reference=reference):
        assert solution.best_chain(chains) == 1
        assert solution.best_chain(chains[::-1]) == 0


def long_and_short(rng, reference):
    return ([extend(rng, reference, [], plan) for plan in ([2, 2, 2], [4])],)


@part("best_chain")
def test_random_forks(solution, reference, draw):
    """Random forks, some of them forged. Then lone and empty chains."""
    solution.best_chain.agrees_on(draw(forks, 16, reference=reference))
    solution.best_chain.agrees_on(SHORT_FORKS)
