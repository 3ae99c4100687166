"""Sound files: the only code that needs the codecs, `av` and `soundfile`.

Import it lazily, so that the rest of the library works without them.
"""
