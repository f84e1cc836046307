/** How many bytes of each kind a task may bring into the page. */
export interface Allowance {
  readonly diffs: number;
  /** Its answers and check logs together. */
  readonly texts: number;
}

const PAGE = { diffs: 4_500_000, texts: 2_000_000 };
const ONE_TASK = { diffs: 1_000_000, texts: 400_000 };

/** Shares out the page, so that it opens at once however many tasks there are. */
export function allowanceFor(tasks: number): Allowance {
  const share = (kind: keyof Allowance): number =>
    Math.min(Math.floor(PAGE[kind] / tasks), ONE_TASK[kind]);
  return { diffs: share('diffs'), texts: share('texts') };
}
