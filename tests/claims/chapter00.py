"""What chapter 0 says in words. This runs in its kernel, after its last cell."""

for names, expected in (
    ("f1_allison f2_june", 4),
    ("f1_allison m1_carlo", 4),
    ("f2_june m1_carlo", 4),
):
    a, b = map(recordings.load, names.split())
    pair = audio.balance(a.cut(17, 25), b.cut(17, 25))
    hard = separation.separate(sum(pair), [separation.learn(s.cut(0, 17)) for s in (a, b)])
    assert abs(metrics.snr_improvement(pair[0], hard[0], sum(pair)) - expected) < 0.6
