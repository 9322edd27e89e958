"""Play with random throws, and judge the results of anyone who did."""
