"""Made-up data whose true urns are known, for the chapters to try the models on."""
