"""From a step in its context to a verdict, a missing fact or a fix."""
