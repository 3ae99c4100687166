"""What chapter 3 says in words. This runs in its kernel, after its last cell."""


def strokes_found(fit):
    return np.sum(((digits.strokes() > 0).T @ fit.bases).max(axis=1) > 0.8)


even = digits.sample(300, unevenness=0)
assert strokes_found(fits[-1]) == 7 > strokes_found(fits[0])
assert max(strokes_found(plca.fit(even, 7, seed=seed)) for seed in range(10)) <= 4
three = plca.fit(many_counts, 3).bases
assert np.abs(three[:, best_order(three, secret)] - secret).max() < 0.03
