"""Triages GitHub issues and fixes those that a maintainer stands behind.

Whatever comes from an issue or a model is untrusted. `trust` decides who may cause a change, `text` makes
words safe to publish, `environment` withholds credentials, and `gate` decides what becomes a pull request.
"""
