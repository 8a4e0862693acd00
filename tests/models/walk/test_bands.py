import tracemalloc

import numpy as np
import pytest
from scipy.sparse import csr_array, random_array

from interfield.models.walk.bands import Bands


@pytest.mark.parametrize("count", [1, 2, 3, 64])
@pytest.mark.parametrize("empty_rows", [[], [0, 1], [28, 29], range(1, 30), range(30)])
def test_bands_give_the_product_of_their_matrix_to_the_last_bit(count, empty_rows):
    rng = np.random.default_rng(0)
    cells = random_array((30, 40), density=0.2, dtype=np.float32, rng=rng).toarray()
    cells[5] = rng.random(40)
    cells[list(empty_rows)] = 0
    matrix, vector = csr_array(cells), rng.random(40, np.float32)

    np.testing.assert_array_equal(Bands(matrix, count) @ vector, matrix @ vector, strict=True)


def test_bands_do_not_copy_the_cells():
    matrix = csr_array(np.ones((300, 1000)))

    tracemalloc.start()
    Bands(matrix, 4)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()

    assert peak < matrix.data.nbytes / 20
