"""A relational store for beach plastic monitoring."""
