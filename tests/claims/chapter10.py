"""What chapter 10 says in words. This runs in its kernel, after its last cell."""

assert abs(np.trace(follows) / 30 - 0.15) < 0.03
assert np.allclose(means.loc[["plca", "dlvm"], "sdr"], [4.9, 5.6], atol=0.05)
assert (
    means.loc[four, "sar"].idxmax() == "plca" and sdr["plca"].min() < 1.5 < 10 < sdr["plca"].max()
)
assert np.allclose(over_plca["gain"], [0.4, 0.7, 1.3, -0.4], atol=0.05)
assert (over_plca.loc[["sdr", "sir"], "low"] > 0).all() and over_plca.loc["snri", "high"] < 0.96
by_noise = noisy.pivot_table("snri", index="method", columns="other")
assert (by_noise.loc["dlvm"] - by_noise.loc["plca"]).abs().max() < 0.4
assert 7.5 < by_noise.loc["plca", "pink"] < 8
gain, low, _ = experiments.compare(noisy, "dlvm", "plca").loc["snri"]
assert low < 0 and abs(gain - 0.1) < 0.05
gain, low, _ = experiments.compare(noisy, "dlvm", "plca").loc["sdr"]
assert low > 0 and abs(gain - 0.4) < 0.06
assert answers["high"].iloc[1:3].max() < 0.2 and answers["high"].iloc[4] < 0
assert 0 < answers["low"].iloc[3] < 0.05 and answers["low"].iloc[5] < 0
assert np.allclose(answers["gain"].iloc[5:], [0.35, 0], atol=0.05)
assert all(experiments.compare(pairs, "dlvm", m).loc["sdr", "low"] < 0 for m in four[1:3])
errors = estimate - share
assert abs(np.corrcoef(errors[1:], errors[:-1])[0, 1] - 0.7) < 0.07
assert (
    np.greater(leads["dlvm"], leads["plca"]).all()
    and 1.7 < leads["dlvm"][3] / leads["plca"][3] < 2.4
)
in_noise = experiments.compare(noisy, "dlvm", "dlvm, d = 0")
assert abs(in_noise.loc["sar", "gain"] - 0.55) < 0.1 and in_noise.loc["sdr", "high"] < 0
assert np.allclose(last_answers["gain"], [0.4, 0.35, 0], atol=0.09)
assert ablations.items() <= experiments.BOOK_METHODS.items()
