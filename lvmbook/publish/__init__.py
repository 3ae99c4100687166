"""The book as static pages: the site, and the slides to hand out."""


class PublishError(Exception):
    """A reason why nothing was published, worded for the person who asked."""
