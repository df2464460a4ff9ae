import numpy as np
import pytest

torch = pytest.importorskip("torch")


def test_sums_and_products_have_the_gradients_of_plain_indexing():
    from naturalize.training.names.sparse import bags, dots

    rows, owners = np.array([4, 1, 1, 0, 4, 2]), np.array([0, 0, 0, 2, 2, 3])
    weights = np.linspace(1, 2, len(rows), dtype=np.float32)
    table, queries = (torch.randn(size, 8, requires_grad=True) for size in (7, 5))
    scaled = table[rows] * torch.from_numpy(weights)[:, None]
    plain = torch.zeros(5, 8).index_add(0, torch.from_numpy(owners), scaled)
    results = [
        (plain, (table[rows] * queries[owners]).sum(1)),
        (bags(table, rows, owners, 5, weights), dots(table, rows, queries, owners)),
    ]
    gradients = [
        torch.autograd.grad(sums.sin().sum() + products.sin().sum(), (table, queries))
        for sums, products in results
    ]
    torch.testing.assert_close(*results, atol=1e-4, rtol=1e-4)
    torch.testing.assert_close(*gradients, atol=1e-4, rtol=1e-4)
