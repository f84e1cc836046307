import type { QuotaWindow, Usage } from '@cli-router/core';

/** `time` is in epoch milliseconds. */
export type SessionLogEntry = { readonly time: number } & (
  | {
      readonly type: 'call';
      readonly usage: Usage;
      readonly thread?: string | undefined;
      /** A call that is logged again has the same one. */
      readonly id?: string | undefined;
    }
  /** All that older releases log of a call. It may come twice, with the same `id`. */
  | { readonly type: 'last-call'; readonly usage: Usage; readonly id: string }
  | { readonly type: 'quota'; readonly windows: readonly QuotaWindow[] }
  | { readonly type: 'model'; readonly name: string }
);

/** A search for one conversation's files. */
export interface LogSearch {
  readonly root: string;
  readonly session: string;
  /** The paths in a folder; none if that cannot be read. */
  readonly list: (folder: string) => string[];
}

/** Where a CLI logs the model calls that its output leaves out: one file for each thread. */
export interface SessionLog {
  /** The variable that names the CLI's folder, and where in HOME that is without it. */
  readonly home: { readonly variable: string; readonly fallback: string };
  /** The root of the logs, inside that. */
  readonly folder: string;
  /** It lacks some calls, so it only stands in until the CLI prints its total. */
  readonly isPartial?: boolean;
  /** Where a conversation's own file may be, the likeliest first. */
  readonly folders: (search: LogSearch, mayBeOld: boolean) => string[];
  readonly isFileOf: (file: string, session: string) => boolean;
  /** Where else its sub-agents' files may be, given the folder of its own. */
  readonly subAgentFolders: (search: LogSearch, own: string) => string[];
  /** Reads a file's first line. A sub-agent's thread belongs to the `session` that began it. */
  readonly readHead: (
    line: string,
    file: string,
  ) => { thread: string; session: string } | undefined;
  readonly readLine: (line: string) => SessionLogEntry[];
}
