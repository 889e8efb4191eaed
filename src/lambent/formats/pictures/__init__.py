"""Pictures of analyses, as terminal text, SVG and LaTeX."""
