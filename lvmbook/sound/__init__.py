"""Sounds, their files, their spectrograms, and the recordings that come with the book."""
