"""The warm worker, which spares each hook Python's imports. `runtime/client.py` is its client.

A request is a marshalled (runtime folder, directory, umask, environment, event), ended by closing the
sending side. The worker sends dots while it works, then `=`, the answer and a NUL. Anything else means that
the client does the work itself.
"""
