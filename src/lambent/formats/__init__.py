"""Records as text, pictures and the files of other tools."""
