"""Answering files and pipes row by row, in order and in constant memory."""
