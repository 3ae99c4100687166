"""What chapter 9 says in words. This runs in its kernel, after its last cell."""

assert climb[-1] < max(climb) - 0.001
assert from_states[1][1][-1] > 20 and from_states[3][1][-1] < 1 and from_states[20][1][-1] < 0.03
worth = [path[-1] * model.draws.mean() for model, path in cured.values()]
assert np.allclose(worth, [75, 45, 35], rtol=0.12) and cured[1][0].dependence.max() < 0.9
assert np.allclose(found.dependence[nearest], true_d, atol=0.015)
real_d, shuffled_d = (np.median(dlvm.fit(each, 10).dependence) for each in (S, S[:, order]))
assert 0.03 < real_d < 0.05 and shuffled_d < real_d / 5
assert np.median(sharp.weights.max(axis=0)) > 0.9 > np.median(plain.weights.max(axis=0)) + 0.2
assert dlvm.sample(np.eye(4), [1.2, 1, 1, 1], 100, seed=280)[1][0].mean() > 0.8
