"""What chapter 6 says in words. This runs in its kernel, after its last cell."""

average = {label: scores[-1] for label, scores in (first | ladder).items()}
assert average["mean"] < average["lecture"] and 0.6 < average["mean"] - average["plca"] < 1.6
assert 0.58 < average["and loudness"] / average["mean"] < 0.66
assert average["both"] + 1 < average["one urn, cube roots"] < average["plca"]
assert min(average["cube roots alone"], average["exemplars alone"]) > average["plca"] - 1.2
assert all(np.less(*rows.values()))
same = bandwidth.predict(phone, bandwidth.learn(training, loudness=False))
assert np.median(np.abs(20 * np.log10(guess / same))) < 2
hiss = recordings.load("white")
assert 7.4 < metrics.log_spectral_distance(hiss.cut(0, 4), hiss.cut(4, 8)) < 8
assert 5.3 < np.std(20 * np.log10(spectrogram.analyse(hiss).magnitudes[9:-9])) < 6
