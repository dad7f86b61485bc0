/** Something the operator must fix. The command prints the message alone, with no stack. */
export class StartupError extends Error {}
