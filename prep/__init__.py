"""Prepares corpora for fairseq-ccmt. Installed as `ccmt_prep`."""
