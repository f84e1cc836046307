import type { Signal, Tally } from '@cli-router/providers/internal';
import type { BudgetShare } from '../context/spending.js';
import type { PreparedRoute } from '../prepare/prepared-route.js';
import type { AgentContext } from './agent.js';
import type { Meter } from './meter.js';

const LOOK_EVERY_MS = 100;
/** An agent whose last call gave words, and no tool call, is about to exit with its answer. */
const TIME_TO_EXIT_MS = 2000;

interface WatchedAgent {
  readonly meter: Meter;
  readonly tally: () => Tally;
  /** The US dollars at which its CLI stops by itself. */
  readonly cap: number | undefined;
  readonly stop: () => void;
}

/** What to give a CLI that has a cap of its own; `undefined` if that would not go by our prices. */
export function capFor(
  { host }: Pick<AgentContext, 'host'>,
  { provider, route: { tool }, labels }: PreparedRoute,
  budget: BudgetShare | undefined,
): number | undefined {
  const flag = provider?.costFlag;
  if (!budget || flag === undefined || tool.kind !== 'provider') return undefined;
  if (tool.extraArgs.some((word) => word.startsWith(flag))) return undefined;
  if (labels.model !== null && host.config.prices.has(labels.model)) return undefined;
  // Rounded up, so that an agent that stops at its cap has spent the budget.
  return Math.max(Math.ceil(Number((budget.left() * 1e4).toFixed(3))), 1) / 1e4;
}

/** Counts what a running agent spends, and ends it once the budget is gone. */
export class BudgetMonitor {
  readonly #timer = setInterval(() => this.#look(), LOOK_EVERY_MS);
  #looking: Promise<void> | undefined;
  #fault: { readonly error: unknown } | undefined;
  #lastSignal: Signal | undefined;
  /** When the budget was first seen to be gone, and after how many of this agent's calls. */
  #spent: { readonly at: number; readonly calls: number } | undefined;
  #isClosed = false;
  #hasStopped = false;

  constructor(
    private readonly budget: BudgetShare,
    private readonly agent: WatchedAgent,
  ) {}

  /** Whether the agent was ended for the budget. */
  get hasStopped(): boolean {
    return this.#hasStopped;
  }

  see(signal: Signal): void {
    this.#lastSignal = signal;
    if (signal.type === 'activity' && signal.kind !== 'text') this.#look();
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    clearInterval(this.#timer);
    await this.#looking;
    if (this.#fault) throw this.#fault.error;
  }

  #look(): void {
    this.#looking ??= this.#judge()
      .catch((error: unknown) => {
        // An agent that cannot be measured must not go on spending.
        this.#fault = { error };
        this.agent.stop();
      })
      .finally(() => (this.#looking = undefined));
  }

  async #judge(): Promise<void> {
    const tally = this.agent.tally();
    const cost = (await this.agent.meter.measure(tally)).usage.cost_usd ?? 0;
    this.budget.report(cost);
    if (this.#isClosed || this.budget.left() > 0) return;
    this.#spent ??= { at: performance.now(), calls: tally.calls };
    if (this.#isAboutToEnd(cost, tally.calls > this.#spent.calls, this.#spent.at)) return;
    this.#hasStopped = true;
    this.agent.stop();
  }

  /** Ending such an agent would save nothing, and would lose its answer or its own count. */
  #isAboutToEnd(cost: number, hasCalledAgain: boolean, spentAt: number): boolean {
    const last = this.#lastSignal;
    if (last?.type === 'finished') return true;
    if (hasCalledAgain) return false;
    if (cost >= (this.agent.cap ?? Infinity)) return true;
    const hasSpoken = last?.type === 'activity' && last.kind === 'text';
    return hasSpoken && performance.now() - spentAt < TIME_TO_EXIT_MS;
  }
}
