from math import fsum


def against(payoffs, mix):
    return [fsum(pay * chance for pay, chance in zip(row, mix, strict=True)) for row in payoffs]


def other_seat(A):
    return [[-row[j] for row in A] for j in range(len(A[0]))]


def added(u, v):
    return [a + b for a, b in zip(u, v, strict=True)]


def regrets(payoffs, mine, theirs):
    pays = against(payoffs, theirs)
    (got,) = against([pays], mine)
    return [pay - got for pay in pays]


def next_mix(totals):
    weights = [max(total, 0) for total in totals] if max(totals) > 0 else [1] * len(totals)
    return [weight / fsum(weights) for weight in weights]


def total_regrets(A, rounds):
    return (
        [sum(row[j] - A[i][j] for i, j in rounds) for row in A],
        [sum(A[i][j] - A[i][k] for i, j in rounds) for k in range(len(A[0]))],
    )


def exploitability(A, x, y):
    return (max(against(A, y)) + max(against(other_seat(A), x))) / 2


def self_play(A, iterations):
    seats = (A, other_seat(A))
    totals = [[0] * len(seat) for seat in seats]
    played = [[0] * len(seat) for seat in seats]
    for _ in range(iterations):
        mixes = [next_mix(total) for total in totals]
        for me in (1, 0):
            totals[me] = added(totals[me], regrets(seats[me], mixes[me], mixes[1 - me]))
            played[me] = added(played[me], mixes[me])
    return next_mix(played[0]), next_mix(played[1])
