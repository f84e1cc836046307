import type { DetachOptions } from '@cli-router/background';
import type { LoadConfigOptions } from '@cli-router/core';

/** The config is loaded for each call, so an edit to it needs no restart. */
export interface McpOptions extends LoadConfigOptions, Pick<DetachOptions, 'routerFile'> {
  /** Offers no `delegate`. */
  readonly readOnly?: boolean | undefined;
}
