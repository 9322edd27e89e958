"""The search for the faults under which every check passes."""
