"""What chapter 2 says in words. This runs in its kernel, after its last cell."""

assert min(errors[1]) > 0.05 and np.ptp(errors[2]) > 0.03 and max(errors[3] + errors[10]) < 0.02
assert abs(dice.fit(hundred, loadings, [0.5, 0.5], fix_loadings=True).habit[0] - 0.4) < 0.02
assert em_for_runs(runs, worst, 1000)[1][-1] < final.max() - 100
assert np.isclose(chain[-1], dice.fit(*old, iterations=1, fix_loadings=True).log_likelihood)
