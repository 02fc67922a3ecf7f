"""Results as people see them. Users' words reach a terminal only through `parts.text`."""
