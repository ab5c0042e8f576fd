"""Canmou: one package per feature, layered as `docs/architecture.md` describes."""
