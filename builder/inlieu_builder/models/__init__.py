"""Pretrained encoders, which the builder runs so that the runtime need not."""
