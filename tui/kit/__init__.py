"""What every page is made of. Nothing here knows Textual, so the screens and plain mode share it."""
