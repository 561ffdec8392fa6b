"""Wires the ArchUnit gate into a Gradle or Maven build."""
