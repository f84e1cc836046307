/**
 * Every process gets a variable that its descendants inherit, which finds them after they have left
 * its group. The supervisor's id is in the name, so the markers of nested routers add up.
 */
export interface Marker {
  readonly name: string;
  readonly value: string;
}

export const MARKER_PREFIX = 'CLI_ROUTER_PROCESS_';

/** What becomes of a process when its router dies. */
export type Fate = 'ends' | 'finishes';

export function createMarker(supervisorId: string, fate: Fate, serial: number): Marker {
  return { name: variableName(supervisorId), value: `${fate}.${serial}.` };
}

/** The text in the environment of one process and its descendants. */
export function markerText({ name, value }: Marker): string {
  return `${name}=${value}`;
}

/** The text in the environment of all of a supervisor's processes that share a fate. */
export function fateText(supervisorId: string, fate: Fate): string {
  return `${variableName(supervisorId)}=${fate}.`;
}

function variableName(supervisorId: string): string {
  return MARKER_PREFIX + supervisorId;
}
