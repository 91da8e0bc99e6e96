import math

import numpy as np


def dot(a, b):
    total = 0.0
    for i in range(len(a)):
        total += a[i] * b[i]
    return total


def mean_face(faces):
    return sum(faces) / len(faces)


def gram_matrix(faces):
    centred = faces - mean_face(faces)
    return [[dot(a, b) for b in centred] for a in centred]


def eigenfaces(faces, k):
    values, vectors = np.linalg.eig(gram_matrix(faces))
    pixels = (faces - mean_face(faces)).T
    basis = []
    for i in sorted(range(len(faces)), key=lambda i: -values[i].real)[:k]:
        vector = vectors[:, i].real
        picture = [dot(pixel, vector) for pixel in pixels]
        length = math.hypot(*picture)
        basis.append([-value / length for value in picture])
    return basis


def encode(faces, mean, basis):
    return [[dot(face - mean, axis) for axis in basis] for face in faces]


def reconstruct(codes, mean, basis):
    return [[mean[j] + dot(code, basis[:, j]) for j in range(len(mean))] for code in codes]


def recognise(faces, names, unseen, k):
    mean, basis = mean_face(faces), eigenfaces(faces, k)
    known = list(zip(names, encode(faces, mean, basis), strict=True))
    return [
        min((math.dist(code, other), name) for name, other in known)[1]
        for code in encode(unseen, mean, basis)
    ]
