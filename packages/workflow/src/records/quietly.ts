/** For a write that is no record. The journal has the facts, so its failure never fails a run. */
export function quietly(write: () => void): void {
  try {
    write();
  } catch {
    // The next entry of the journal reports any trouble that matters.
  }
}
