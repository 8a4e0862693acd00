"""The kernel that compares one vector with many. It has its own module, since numba is slow to import."""

import numpy as np

from interfield.corpus.arrays import Floats, Indices
from interfield.models.encoder.encoder import Vectors
from interfield.models.simd import kernel


@kernel
def dot_products(vectors: Vectors, rows: Indices, vector: Indices, products: Floats) -> None:
    for at, row in enumerate(rows):
        total = np.int32(0)
        for dimension in range(len(vector)):
            total = np.int32(total + np.int32(vectors[row, dimension]) * np.int32(vector[dimension]))
        products[at] = total
