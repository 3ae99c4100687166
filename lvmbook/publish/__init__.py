"""The book as static pages: the site, and the slides to hand out."""
