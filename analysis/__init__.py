"""The statistics: numbers in, numbers out. Nothing here needs a store."""
