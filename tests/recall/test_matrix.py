import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hermes_holographic.recall.matrix import BLOCK, SIFTED_FROM, Matrix, best_rows


def unit_vectors(count, size, seed=0):
    vectors = np.random.default_rng(seed).normal(size=(count, size)).astype(np.float32)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


@settings(max_examples=25)
@given(st.lists(st.tuples(st.booleans(), st.integers(0, 3 * BLOCK), st.integers(1, 2 * BLOCK)), max_size=8))
def test_after_any_additions_and_removals_each_id_has_its_own_cosine(steps):
    vectors, matrix, held = unit_vectors(5 * BLOCK, 32), Matrix(32), set()
    for adds, first, count in steps:
        ids = range(first, first + count)
        matrix.remove(ids)
        held -= set(ids)
        if adds:
            matrix.append(ids, vectors[ids])
            held |= set(ids)
    assert len(matrix) == len(held)
    if held:
        assert np.allclose(matrix.centre, vectors[sorted(held)].mean(axis=0), atol=0.01)
        expected = {id_: float(vectors[id_] @ vectors[0]) for id_ in held}
        assert matrix.scan(vectors[0]).nearest(10 * BLOCK) == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize(("count", "shared_direction"), [(3000, 0), (SIFTED_FROM + 9000, 0), (SIFTED_FROM + 9000, 2)])
def test_the_nearest_rows_and_the_spread_are_those_of_float32(count, shared_direction):
    vectors = unit_vectors(count + 20, 200) + shared_direction * unit_vectors(1, 200, seed=1)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    queries, vectors, matrix, shared = vectors[:20], vectors[20:], Matrix(200), []
    matrix.append(range(count), vectors)
    for query in queries:
        exact = vectors @ query
        farthest = int(exact.argmin())
        scan = matrix.scan(query, [farthest])
        shared.append(len(scan.nearest(40).keys() & set(np.argsort(exact)[-40:].tolist())))
        assert scan.among([farthest]) == pytest.approx({farthest: exact.min()}, abs=0.01)
        assert (scan.sample.mean(), scan.sample.std()) == pytest.approx((exact.mean(), exact.std()), abs=0.01)
    assert np.mean(shared) >= 38


def test_a_large_matrix_follows_writes_between_searches():
    vectors, matrix = unit_vectors(SIFTED_FROM + 3 * BLOCK, 64), Matrix(64)
    first = SIFTED_FROM + BLOCK
    matrix.append(range(first), vectors[:first])
    assert list(matrix.scan(vectors[7]).nearest(1)) == [7]

    matrix.append(range(first, len(vectors)), vectors[first:])
    matrix.remove(range(0, 2000, 7))

    assert 7 not in matrix.scan(vectors[7]).ids
    assert all(list(matrix.scan(vectors[id_]).nearest(1)) == [id_] for id_ in range(first, len(vectors), 25))


def test_best_rows_come_highest_first_however_many_are_asked_for():
    scores = np.array([0.2, 0.9, -0.5, 0.4], np.float32)
    assert best_rows(scores, 2).tolist() == [1, 3]
    assert best_rows(scores, 9).tolist() == [1, 3, 0, 2]
