"""Trial runs: a fight played many times over by the real rules, on dice of its own, to see how it tends to go."""
