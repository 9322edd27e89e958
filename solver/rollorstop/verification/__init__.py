"""Judge the figures of anyone's simulator."""
