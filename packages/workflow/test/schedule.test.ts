import { setImmediate as tick } from 'node:timers/promises';
import { Graph, parseConfig } from '@cli-router/core/internal';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { drive } from '../src/schedule/drive.js';

const stage = fc.record({
  edges: fc.option(fc.array(fc.nat(), { maxLength: 3 })),
  ticks: fc.nat(5),
  fails: fc.nat(7).map((n) => n === 7),
  rejections: fc.constantFrom(0, 0, 0, 1, 2),
  retryFrom: fc.nat(),
});
const cases = fc.record({
  stages: fc.array(stage, { minLength: 1, maxLength: 12, size: 'max' }),
  jobs: fc.integer({ min: 1, max: 5 }),
  stopOnFailure: fc.boolean(),
});

function graphOf(scripts) {
  const build = (stages) => {
    const config = parseConfig(JSON.stringify({ workflows: { w: { stages } } }), 'c');
    return new Graph(config.workflows.get('w'), { command: 'run' });
  };
  const stages = scripts.map(({ edges }, index) => ({
    id: String(index),
    depends_on:
      edges && index > 0 ? [...new Set(edges.map((edge) => String(edge % index)))] : undefined,
  }));
  const plain = build(stages);
  return build(
    plain.nodes.map((node, index) => {
      const choices = [node.key, ...plain.ancestors(node)];
      return {
        ...stages[index],
        on_reject: { retry_from: choices[scripts[index].retryFrom % choices.length] },
      };
    }),
  );
}

/** Drives a graph on scripted stages, and calls `onStart` with the state in which each one starts. */
async function simulate({ stages, jobs, stopOnFailure }, onStart) {
  const graph = graphOf(stages);
  const [running, results, rejected] = [new Set(), new Map(), new Map()];
  const runStage = async (node) => {
    onStart({ node, graph, running, results });
    running.add(node);
    const { ticks, fails, rejections } = stages[Number(node.key)];
    for (let n = 0; n <= ticks; n++) await tick();
    running.delete(node);
    const type = (rejected.get(node) ?? 0) < rejections ? 'rejected' : fails ? 'failed' : 'passed';
    results.set(node.key, type);
    return { type, feedback: '', failure: { error: node.key } };
  };
  const rewind = ({ rejections, repeated }) => {
    for (const { gate } of rejections) rejected.set(gate, (rejected.get(gate) ?? 0) + 1);
    for (const { key } of repeated) results.delete(key);
  };
  const signal = new AbortController().signal;
  const standing = await drive({
    graph,
    jobs,
    stopOnFailure,
    signal,
    hasPassed: () => false,
    runStage,
    rewind,
  });
  return { standing, results, running, graph };
}

test('dependencies and the job limit hold on any graph, through failures and fix loops', async () => {
  await fc.assert(
    fc.asyncProperty(cases, async (given) => {
      const breaches = [];
      const { running } = await simulate(given, ({ node, graph, running, results }) => {
        const failed = [...results.values()].includes('failed');
        if (running.size >= given.jobs) breaches.push('over the job limit');
        if (results.has(node.key)) breaches.push('ran twice in one round');
        if (failed && given.stopOnFailure) breaches.push('started after a failure');
        if (!node.needs.every((key) => results.get(key) === 'passed'))
          breaches.push('lacks what it needs');
        if (!failed && ![...graph.ancestors(node)].every((key) => results.get(key) === 'passed'))
          breaches.push('started early');
        if ([...running].some((other) => graph.leadsTo(other, node) || graph.leadsTo(node, other)))
          breaches.push('beside its kin');
      });
      expect([breaches, running.size]).toEqual([[], 0]);
    }),
    { seed: 1, numRuns: 400 },
  );
});

test('every stage passes unless one fails, and a failure skips only what needs it', async () => {
  await fc.assert(
    fc.asyncProperty(cases, async (given) => {
      const { standing, results, graph } = await simulate(
        { ...given, stopOnFailure: false },
        () => {},
      );
      expect(standing.complete).toBe(standing.failure === undefined);
      for (const { key, needs } of graph.nodes) {
        if (needs.every((need) => results.get(need) === 'passed'))
          expect(['passed', 'failed']).toContain(results.get(key));
      }
    }),
    { seed: 2, numRuns: 400 },
  );
});

test('a free slot is filled while a slow stage still runs', async () => {
  const script = (ticks) => ({ edges: [], ticks, fails: false, rejections: 0, retryFrom: 0 });
  const beside = [];
  await simulate({ stages: [50, 0, 0, 0].map(script), jobs: 2 }, ({ running }) =>
    beside.push([...running].map(({ key }) => key)),
  );
  expect(beside).toEqual([[], ['0'], ['0'], ['0']]);
});

test('a gate that passed is asked again when work inside its loop is redone', async () => {
  const script = (edges, retryFrom, rejections = 0) => ({
    edges,
    ticks: 0,
    fails: false,
    rejections,
    retryFrom,
  });
  // 2 loops back to 1 and 3 to 0; either one's rejection replaces the work of 1.
  for (const [rejections, again] of [
    [[1, 0], '123'],
    [[0, 1], '0123'],
  ]) {
    const gates = [script([1], 1, rejections[0]), script([1], 2, rejections[1])];
    const started = [];
    await simulate({ stages: [script([], 0), script([0], 0), ...gates], jobs: 2 }, ({ node }) =>
      started.push(node.key),
    );
    expect(started.join('')).toBe(`0123${again}`);
  }
});
