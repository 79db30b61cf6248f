from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from airfilm import BadInput, NoAnswer, tridiagonal


def systems(shape, dtype=np.float64, axis=-1, periodic=False):
    """lower, diagonal, upper, rhs, and the solution from which rhs was made."""
    random = np.random.default_rng(1)
    lower, diagonal, upper, x = random.uniform(-1, 1, (4, *shape)).astype(dtype)
    diagonal += 4 + 1j if np.iscomplexobj(x) else 4
    before, after = np.roll(x, 1, axis), np.roll(x, -1, axis)
    if not periodic:
        np.moveaxis(before, axis, 0)[0] = np.moveaxis(after, axis, 0)[-1] = 0
    return lower, diagonal, upper, lower * before + diagonal * x + upper * after, x


@pytest.mark.parametrize(
    ("dtype", "axis", "periodic"),
    [(np.float32, 0, False), (np.float64, -1, True), (np.complex64, 1, True), (np.complex128, 2, False)],
)
def test_solves_along_any_axis(arrays, dtype, axis, periodic):
    *given, x = systems((5, 37, 9), dtype, axis, periodic)
    solution = tridiagonal.solve(*map(arrays.put, given), axis=axis, periodic=periodic)
    assert isinstance(solution, type(arrays.put(x)))
    np.testing.assert_allclose(arrays.get(solution), x, atol=20 * np.finfo(dtype).eps)


def test_writes_in_place_through_strides(arrays):
    *bands, rhs, x = systems((6, 20))
    whole = np.zeros((20, 12))
    whole.T[::2] = rhs
    whole = arrays.put(whole)
    view = whole.T[::2]
    assert tridiagonal.solve(*map(arrays.put, bands), view, out=view) is view
    np.testing.assert_allclose(arrays.get(whole).T[::2], x)
    assert not arrays.get(whole).T[1::2].any()


def test_factors_a_line_that_all_systems_share(arrays):
    lower, diagonal, upper, *_ = systems((7,))
    matrix = np.diag(lower[1:], -1) + np.diag(diagonal) + np.diag(upper[:-1], 1)
    rhs = np.arange(21.0).reshape(7, 3)
    bands = [arrays.put(band) for band in (lower, diagonal, upper)]
    plan = tridiagonal.Plan(*bands, arrays.put(rhs), axis=0, transposed=True, factored=True)
    plan.factor(*bands)
    np.testing.assert_allclose(matrix.T @ arrays.get(plan.solve_factored(arrays.put(rhs))), rhs, atol=1e-13)


def test_reports_a_system_that_fails(arrays):
    *given, _ = systems((3, 8))
    given[3][1, 2] = np.nan
    given = [arrays.put(array) for array in given]
    with pytest.raises(NoAnswer, match="system 1"):
        tridiagonal.solve(*given)
    plan = tridiagonal.Plan(*given)
    plan.solve(*given, check=False)
    assert list(plan.statuses()) == [tridiagonal.Status[name] for name in ("SOLVED", "NOT_FINITE", "SOLVED")]


def test_queues_behind_the_work_of_the_current_stream(gpu_arrays):
    *given, x = systems((2048, 512))
    *bands, rhs = map(gpu_arrays.put, given)
    ballast = gpu_arrays.put(np.zeros((2048, 2048)))
    with gpu_arrays.new_stream():
        # Later rounds allocate nothing, so nothing makes the host wait by chance.
        for factor in (2, 3, 4):
            for _ in range(20):
                ballast @ ballast
            negated = -tridiagonal.solve(*bands, rhs * factor, check=False)
            np.testing.assert_allclose(gpu_arrays.get(negated), -factor * x, atol=1e-13)


def test_threads_keep_their_plans_apart():
    def error(length):
        *given, x = systems((50, length))
        return abs(tridiagonal.solve(*given, threads=1) - x).max()

    with ThreadPoolExecutor(4) as pool:
        assert max(pool.map(error, [100] * 20 + list(range(3, 60)))) < 1e-14


def test_takes_read_only_reversed_and_empty_arrays():
    lower, diagonal, upper, rhs, x = systems((4, 9))
    rhs.flags.writeable = False
    np.testing.assert_allclose(tridiagonal.solve(*(a[:, ::-1] for a in (upper, diagonal, lower, rhs))), x[:, ::-1])
    assert tridiagonal.solve(lower[:0], diagonal[:0], upper[:0], rhs[:0]).shape == (0, 9)


ONES = np.ones((2, 5))


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"lower": ONES.astype(np.float32)}, "lower and rhs hold different types"),
        ({"rhs": ONES.astype(int)}, "rhs must hold float32"),
        ({"upper": [1.0] * 5}, "upper must be an array"),
        ({"rhs": [1.0] * 5}, "give an array"),
        ({"diagonal": ONES.astype(">f8")}, "byte order"),
        ({"diagonal": np.ones((3, 5))}, "diagonal"),
        ({"out": np.broadcast_to(0.0, (2, 5))}, "out must be a writable"),
        ({"out": ONES}, "overlaps"),
        ({"axis": 2}, "no axis 2"),
        ({"method": "gauss"}, "thomas"),
    ],
)
def test_refuses_bad_input(change, words):
    with pytest.raises(BadInput, match=words):
        tridiagonal.solve(**{"lower": ONES, "diagonal": 4 * ONES, "upper": ONES, "rhs": ONES.copy()} | change)


def test_a_plan_refuses_other_arrays():
    with pytest.raises(BadInput, match="rhs differs"):
        tridiagonal.Plan(ONES, ONES, ONES, ONES).solve(ONES, ONES, ONES, ONES[:1])


def test_refuses_tensors_whose_memory_is_not_their_value():
    torch = pytest.importorskip("torch")
    plain = torch.ones(4, dtype=torch.complex64)
    for tensor in (plain.conj(), plain.clone().requires_grad_()):
        with pytest.raises(BadInput, match="resolve_conj"):
            tridiagonal.solve(plain, 4 * plain, plain, tensor)
