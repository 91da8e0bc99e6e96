import numpy as np


def class_priors(labels):
    names, counts = np.unique(labels, return_counts=True)
    return dict(zip(names, counts / counts.sum(), strict=True))


def word_probabilities(documents, labels, alpha):
    vocabulary = sorted({word for document in documents for word in document}, reverse=True)
    tables = {}
    for name in set(labels):
        bag = [w for d, label in zip(documents, labels, strict=True) if label == name for w in d]
        counts = np.array([bag.count(word) for word in vocabulary]) + alpha
        tables[name] = dict(zip(vocabulary, counts / counts.sum(), strict=True))
    return tables


def log_scores(priors, probabilities, document):
    return {
        name: np.log([priors[name], *(table.get(word, 1) for word in document)]).sum()
        for name, table in probabilities.items()
    }


def posterior(scores):
    total = np.logaddexp.reduce(list(scores.values()))
    return {name: np.exp(score - total) for name, score in scores.items()}


def classify(documents, labels, new_documents, alpha):
    model = class_priors(labels), word_probabilities(documents, labels, alpha)
    beliefs = [posterior(log_scores(*model, document)) for document in new_documents]
    return [sorted(belief, key=belief.get)[-1] for belief in beliefs]
