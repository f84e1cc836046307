/** Aborts when `own` does, or when the caller's does, if they gave one. */
export function eitherSignal(own: AbortSignal, given: AbortSignal | undefined): AbortSignal {
  return AbortSignal.any(given ? [own, given] : [own]);
}
