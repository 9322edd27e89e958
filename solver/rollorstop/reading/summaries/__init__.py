"""A summary has counts, rates and means. Its figures are collected here, and step by step become claims."""
