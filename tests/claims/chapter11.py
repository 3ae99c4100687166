"""What chapter 11 says in words. This runs in its kernel, after its last cell."""

assert np.allclose(sparse_weights([0.7, 0.3], [0.7, 0.3], 0.2), [0.73, 0.27], atol=0.005)
assert (
    by_size["sparse"][2] > by_size["sparse"][0] and by_size["sparse"][2] > by_size["plca"][2] + 0.5
)
gains = np.diff(pairs.loc[rungs, "sdr"])
assert abs(gains[:2].sum() - 1) < 0.07 and abs(gains[2:7].sum() - 0.8) < 0.07
assert gains[2:7].max() < 0.27 and abs(gains[3]) < 0.1 and gains[7] < 0
assert np.allclose(pairs.loc[rungs[7]] - pairs.loc["plca"], [1.8, 4, -1], atol=0.1)
assert in_noise["+ pitch copies"] < in_noise["+ context"]
assert in_noise[rungs[7]] - in_noise[rungs[6]] > (in_noise[rungs[7]] - in_noise["plca"]) / 2
assert np.allclose(np.diff(list(scores.values()))[:, 0], [0, -4], atol=0.5)
assert np.allclose(pairs.loc["pruned"], pairs.loc[rungs[7]], atol=0.1)
assert (sdr["pruned"] > sdr["plca"]).sum() == 89 and 10 < np.median(in_use) < 40
hard = np.argmax(np.log(W).T @ frames.magnitudes, axis=0) < hers.shape[1]
whole = [frames.masked(np.broadcast_to(m, mask.shape)).to_sound() for m in (hard, ~hard)]
assert metrics.bss_eval(truth, whole).sdr.mean() < metrics.bss_eval(truth, bare).sdr.mean() - 2
