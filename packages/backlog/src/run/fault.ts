/** The reason with which a backlog is aborted when something other than its user stops it. */
export class Fault {
  readonly error: unknown;

  constructor(error: unknown) {
    this.error = error;
  }
}
