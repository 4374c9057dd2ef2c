"""The `ccmt` command."""
