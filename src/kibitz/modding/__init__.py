"""What mods subclass. `kibitz.mods` offers the public part of it."""
