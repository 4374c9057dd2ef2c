"""The plugin's scorers."""

# Importing fairseq registers the whole plugin, which must not happen halfway through
# the import of one of the modules here.
import fairseq  # noqa: F401
