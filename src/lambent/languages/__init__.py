"""A folder for each language, with all that is its own. `lambent.bundle` finds the files; engines import none of it."""
