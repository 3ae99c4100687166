"""Give the keys to the control that has the focus.

JupyterLab's shortcuts stay live inside an output, so that typing "m" or "dd" at a menu would turn
its cell into Markdown or delete it. An attribute turns them all off. We lift it for the keys that
no control needs, so that Shift+Enter and Ctrl+S still work after a click on a slider or a player.
"""

_SUPPRESS = "data-lm-suppress-shortcuts"

DECIDE = (
    f"toggleAttribute('{_SUPPRESS}', !(event.ctrlKey || event.metaKey || event.altKey"
    " || event.key.startsWith('Page') || event.shiftKey && event.key == 'Enter'))"
)
"""JavaScript to call as each key goes down, on the focused element itself: a parent will not do."""

OWN_KEYS = f'{_SUPPRESS} onkeydown="this.{DECIDE}"'
"""The same, as attributes for an element of HTML."""
