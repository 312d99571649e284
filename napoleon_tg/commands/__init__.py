"""One module per subcommand, with `main(args) -> int` and, if it takes any, `add_arguments(parser)`."""
