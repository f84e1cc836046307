/** The `code` of a system error. `instanceof` is no help: Node's errors may be from another realm. */
export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException).code;
}

export function errorMessage(error: unknown): string {
  return (error as Error).message;
}
