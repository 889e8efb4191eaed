"""F-structures: the `solver` unifies `feature_graphs` as schemata describe them, and then tests `constraints`."""
