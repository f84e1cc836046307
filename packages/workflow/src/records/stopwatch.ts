/** Returns a function that gives the seconds since now, whatever is done to the wall clock. */
export function stopwatch(): () => number {
  const began = performance.now();
  return () => Math.round(performance.now() - began) / 1000;
}
