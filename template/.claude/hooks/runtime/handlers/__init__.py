"""One package per moment of a session, one module per hook.

A module has `handle(event, workspace) -> Decision | None`, and never prints or exits. Its name is its switch
under `[hooks]` in the config. It is on by default, unless it sets `OPT_IN = True`.
"""
