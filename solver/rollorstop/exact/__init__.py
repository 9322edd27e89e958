"""The exact solvers: a turn, a round, a match, and the Markov chain that checks them."""
