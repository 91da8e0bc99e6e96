import math

import numpy as np


def matrix_weights(words, dimensions):
    return dimensions * words


def cbow_pairs(tokens, window):
    backwards = list(enumerate(tokens))[::-1]
    return [
        ([word for j, word in backwards if 0 < abs(i - j) <= window], centre)
        for i, centre in backwards
    ]


def skipgram_pairs(tokens, window):
    return sorted((centre, word) for words, centre in cbow_pairs(tokens, window) for word in words)


def dot(a, b):
    return sum(a[i] * b[i] for i in range(len(a)))


def negative_sampling(centre, context, negatives):
    loss, for_centre, for_rows = 0.0, [0.0] * len(centre), []
    for sign, row in [(1, context)] + [(-1, negative) for negative in negatives]:
        score = sign * dot(row, centre)
        loss += max(-score, 0) + math.log(1 + math.exp(-abs(score)))
        slope = -sign * (1 - math.tanh(score / 2)) / 2
        for i in range(len(centre)):
            for_centre[i] += slope * row[i]
        for_rows.append([slope * value for value in centre])
    return loss, np.array(for_centre), np.array(for_rows[0]), np.array(for_rows[1:])


def huffman_codes(counts):
    if len(counts) == 1:
        return dict.fromkeys(counts, "")
    *rest, second, rarest = sorted(counts, key=counts.get, reverse=True)
    merged = {word: counts[word] for word in rest}
    codes = huffman_codes({second: counts[second] + counts[rarest], **merged})
    return {**codes, second: codes[second] + "0", rarest: codes[second] + "1"}


def analogy(vectors, a, b, c):
    wanted = [y - x + z for x, y, z in zip(vectors[a], vectors[b], vectors[c], strict=True)]
    return max(
        vectors.keys() - {a, b, c},
        key=lambda word: dot(vectors[word], wanted) / math.hypot(*vectors[word]),
    )


def train(inputs, outputs, examples, rate):
    for centre, context, negatives in examples:
        _, for_centre, for_context, for_negatives = negative_sampling(
            inputs[centre], outputs[context], [outputs[row] for row in negatives]
        )
        for i in range(len(for_centre)):
            inputs[centre][i] -= rate * for_centre[i]
            outputs[context][i] -= rate * for_context[i]
            for place, row in enumerate(negatives):
                outputs[row][i] -= rate * for_negatives[place][i]
    return inputs, outputs
