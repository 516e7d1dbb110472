"""The report. Each topic is a module that turns the `Subject` into a `Section`."""
