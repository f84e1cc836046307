/** Such as `1,200`. `toLocaleString` would load Intl, which costs more than most commands. */
export function formatCount(amount: number): string {
  return String(amount).replace(/\B(?=(?:\d{3})+$)/g, ',');
}

/** Such as `1 task` or `3 branches`. */
export function counted(amount: number, noun: string, plural = `${noun}s`): string {
  return `${formatCount(amount)} ${amount === 1 ? noun : plural}`;
}
