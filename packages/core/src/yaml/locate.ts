import { EVENT_ID, getScalarValue, type Event } from 'js-yaml';
import type { KeyPath } from './tree.js';

interface Located {
  readonly offset: number;
  readonly children: ReadonlyMap<string, Located>;
}

/** Maps a key path to its line, or to the line of the nearest ancestor that is in the text. */
export function createLocator(text: string, events: readonly Event[]): (path: KeyPath) => number {
  const root = indexEvents(text, events);
  const breaks = [...text.matchAll(/\r\n?|\n/g)].map(({ index }) => index);
  return (path) => {
    let node = root;
    for (const key of path) {
      const child = node.children.get(String(key));
      if (!child) break;
      node = child;
    }
    return countBelow(breaks, node.offset) + 1;
  };
}

function countBelow(sorted: readonly number[], limit: number): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] ?? limit) < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

function indexEvents(text: string, events: readonly Event[]): Located {
  const anchors = new Map<string, Located['children']>();
  let cursor = 1;
  const closes = (): boolean => (events[cursor]?.type ?? EVENT_ID.POP) === EVENT_ID.POP;

  const readNode = (fallbackOffset: number): Located => {
    const event = events[cursor++];
    const children = new Map<string, Located>();
    if (!event || !('anchorStart' in event)) return { offset: fallbackOffset, children };
    const anchor = text.slice(event.anchorStart, event.anchorEnd);
    if (event.type === EVENT_ID.ALIAS) {
      return { offset: event.anchorStart, children: anchors.get(anchor) ?? children };
    }
    anchors.set(anchor, children);
    if (event.type === EVENT_ID.SCALAR) {
      return { offset: event.valueStart < 0 ? fallbackOffset : event.valueStart, children };
    }
    while (!closes()) {
      if (event.type === EVENT_ID.MAPPING) readPair(children, event.start);
      else children.set(String(children.size), readNode(event.start));
    }
    cursor++;
    return { offset: event.start, children };
  };

  const readPair = (siblings: Map<string, Located>, start: number): void => {
    const keyEvent = events[cursor];
    const key = keyEvent?.type === EVENT_ID.SCALAR ? getScalarValue(text, keyEvent) : '';
    const { offset } = readNode(start);
    const isList = events[cursor]?.type === EVENT_ID.SEQUENCE;
    const value = readNode(offset);
    if (key !== '<<') {
      siblings.set(key, { offset, children: value.children });
      return;
    }
    for (const merged of isList ? value.children.values() : [value]) {
      for (const [name, node] of merged.children) if (!siblings.has(name)) siblings.set(name, node);
    }
  };

  return readNode(0);
}
