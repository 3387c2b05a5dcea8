"""The differential campaign. ../campaign runs it, and docs/safety.md describes it."""
