"""A package, so that its browser ends with it: Playwright's event loop would upset other tests."""
