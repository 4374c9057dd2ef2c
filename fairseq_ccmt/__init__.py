"""Machine translation for a chosen reading grade, as a fairseq plugin.

Importing this package loads neither fairseq nor torch. The plugin registers itself as
soon as both this package and fairseq are imported, in either order.
"""

from importlib import import_module

from fairseq_ccmt_startup import when_fairseq_loads

__version__ = "0.1.0"

when_fairseq_loads(lambda: import_module("fairseq_ccmt.plugin"))
