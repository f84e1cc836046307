import { RouterError, sumUsage } from '@cli-router/core/internal';
import { priceUsage, type Pricing } from '@cli-router/policy/internal';
import { hasTokens, type Tally } from '@cli-router/providers/internal';
import { RememberedQuotas, type AttemptRecord } from '@cli-router/store/internal';
import type { Host } from '../options/host.js';
import type { PreparedRoute } from '../prepare/prepared-route.js';
import { SessionLogReader, type LogScope } from './session-log.js';

export interface MeterOptions extends LogScope {
  readonly hasBudget: boolean;
}

/** What a process has used, with its cost. */
export type Measurement = Pick<AttemptRecord, 'usage' | 'quota'>;

/** Measures one process, from what it prints and what its CLI logs. */
export class Meter {
  readonly #log: SessionLogReader | undefined;
  #remembered = '';

  constructor(
    private readonly host: Host,
    private readonly prepared: PreparedRoute,
    private readonly options: MeterOptions,
  ) {
    const log = prepared.provider?.sessionLog;
    this.#log = log && new SessionLogReader(log, options);
  }

  async measure(printed: Tally, isLast = false): Promise<Measurement> {
    const { counted, streamed, model, quota } = this.#withLog(printed, isLast);
    const { provider, route, labels, account } = this.prepared;
    const pricing: Pricing = {
      prices: this.host.config.prices,
      names: [model ?? [], labels.model ?? []].flat(),
      maker: provider?.maker,
      // A hand-written command may run anybody's model, but a budget must count something.
      estimatesUnnamed: route.tool.kind === 'provider' || this.options.hasBudget,
    };
    const parts = await Promise.all([
      priceUsage(counted, pricing),
      priceUsage(streamed, { ...pricing, isProvisional: provider?.supports.cost }),
    ]);
    const usage = sumUsage(parts);
    if (quota.length === 0) return { usage };
    return { usage: { ...usage, on_subscription: true }, quota: { account, windows: quota } };
  }

  /** Tells every router on the machine what the CLI has said of its subscription. */
  shareQuota(printed: Tally, isLast = false): void {
    const windows = this.#withLog(printed, isLast).quota;
    const news = JSON.stringify(windows);
    if (windows.length === 0 || news === this.#remembered) return;
    this.#remembered = news;
    try {
      new RememberedQuotas(this.host).remember(this.prepared.account, this.prepared.name, windows);
    } catch (error) {
      if (!(error instanceof RouterError)) throw error;
      this.host.onWarning?.(`quota cannot be remembered, so no reserve is kept. ${error.message}`);
    }
  }

  #withLog(printed: Tally, isLast: boolean): Tally {
    const { sessionId } = printed;
    const logged = sessionId === undefined ? undefined : this.#log?.read(sessionId, isLast);
    if (!logged) return printed;
    const isSuperseded =
      this.prepared.provider?.sessionLog?.isPartial && hasTokens(printed.counted);
    const counted = hasTokens(logged.usage) && !isSuperseded ? logged.usage : printed.counted;
    return { ...printed, counted, model: logged.model ?? printed.model, quota: logged.quota };
  }
}
