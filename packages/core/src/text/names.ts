// How every command and view names the same thing.

/** Such as `claude opus high`. */
export function routeName(route: {
  readonly tool: string;
  readonly model?: string | null | undefined;
  readonly effort?: string | null | undefined;
}): string {
  return [route.tool, route.model, route.effort].filter(Boolean).join(' ');
}

export function shortCommit(commit: string): string {
  return commit.slice(0, 10);
}

/** Such as `backlog todo-2026-01-31`. */
export function workName({ kind, id }: { readonly kind: string; readonly id: string }): string {
  return `${kind} ${id}`;
}
