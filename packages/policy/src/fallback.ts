import {
  OPERATIONAL_KINDS,
  type FailureKind,
  type OperationalKind,
} from '@cli-router/core/internal';

export function isOperational(kind: FailureKind): kind is OperationalKind {
  return (OPERATIONAL_KINDS as readonly FailureKind[]).includes(kind);
}

/**
 * The fallback that may follow a failure: the first one, from `position.from` on, that allows its
 * kind. Those that do not are passed over for good, and only those that `started` count to the cap.
 */
export function nextFallback<Fallback extends { readonly on: readonly OperationalKind[] }>(
  policy: { readonly fallbacks: readonly Fallback[]; readonly cap: number | undefined },
  position: { readonly from: number; readonly started: number },
  kind: FailureKind,
): { fallback: Fallback; index: number } | undefined {
  if (!isOperational(kind) || position.started >= (policy.cap ?? Infinity)) return undefined;
  const index = policy.fallbacks.findIndex(
    ({ on }, at) => at >= position.from && on.includes(kind),
  );
  const fallback = policy.fallbacks[index];
  return fallback && { fallback, index };
}
