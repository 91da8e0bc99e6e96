import numpy as np


def output_size(image_size, kernel_size, stride, padding):
    return len(range(-padding, image_size + padding - kernel_size + 1, stride))


def windows(image, shape, stride, padding):
    for i in range(output_size(len(image), shape[0], stride, padding)):
        for j in range(output_size(len(image[0]), shape[1], stride, padding)):
            cells = []
            for u in range(shape[0]):
                for v in range(shape[1]):
                    row, column = i * stride + u - padding, j * stride + v - padding
                    if 0 <= row < len(image) and 0 <= column < len(image[0]):
                        cells.append((u, v, row, column))
            yield i, j, cells


def blank(image, shape, stride, padding):
    return np.zeros([output_size(image.shape[a], shape[a], stride, padding) for a in (0, 1)])


def convolve(image, kernel, stride, padding):
    out = blank(image, kernel.shape, stride, padding)
    for i, j, cells in windows(image, kernel.shape, stride, padding):
        for u, v, row, column in cells:
            out[i][j] += kernel[u][v] * image[row][column]
    return out


def max_pool(image, size, stride):
    out = blank(image, (size, size), stride, 0)
    for i, j, cells in windows(image, (size, size), stride, 0):
        out[i][j] = max(image[row][column] for _, _, row, column in cells)
    return out


def convolve_backward(image, kernel, stride, padding, upstream):
    for_image, for_kernel = np.zeros(image.shape), np.zeros(kernel.shape)
    for i, j, cells in windows(image, kernel.shape, stride, padding):
        for u, v, row, column in cells:
            for_image[row][column] += upstream[i][j] * kernel[u][v]
            for_kernel[u][v] += upstream[i][j] * image[row][column]
    return for_image, for_kernel


def max_pool_backward(image, size, stride, upstream):
    slopes = np.zeros(image.shape)
    for i, j, cells in windows(image, (size, size), stride, 0):
        _, row, column = max((image[r][c], r, c) for _, _, r, c in cells)
        slopes[row][column] += upstream[i][j]
    return slopes


def learn_kernel(images, targets, kernel, rate, steps):
    entries = sum(target.size for target in targets)
    for _ in range(steps):
        slope = 0
        for image, target in zip(images, targets, strict=True):
            features = convolve(image, kernel, 1, 0)
            upstream = 2 * (max_pool(features, 2, 2) - target) / entries
            upstream = max_pool_backward(features, 2, 2, upstream)
            slope += convolve_backward(image, kernel, 1, 0, upstream)[1]
        kernel -= rate * slope
    return kernel
