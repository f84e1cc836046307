import type { DetachOptions } from '@cli-router/background/internal';
import type { LoadConfigOptions } from '@cli-router/core/internal';

/** The config is loaded for each call, so an edit to it needs no restart. */
export interface McpOptions extends LoadConfigOptions, Pick<DetachOptions, 'routerFile'> {
  /** Offers no `delegate`. */
  readonly readOnly?: boolean | undefined;
}
