import type { RoutePreview } from '@cli-router/workflow';

export function routeLines(route: RoutePreview): string[] {
  const after = route.depends_on.length > 0 ? `, after ${route.depends_on.join(', ')}` : '';
  return [
    `${route.race_key ?? route.stage_id}: ${describe(route)} (${route.source}), ${route.access}${after}`,
    `  $ ${commandLine(route.command)}`,
    ...route.fallbacks.flatMap((fallback) => [
      `  fallback: ${describe(fallback)}, on ${fallback.on.join(', ')}`,
      `    $ ${commandLine(fallback.command)}`,
    ]),
  ];
}

function describe({
  tool,
  model,
  effort,
}: Pick<RoutePreview, 'tool' | 'model' | 'effort'>): string {
  return [tool, model && `model ${model}`, effort && `effort ${effort}`].filter(Boolean).join(', ');
}

/** Quoted as for a shell, so that a reader can see where each argument ends. */
function commandLine(command: readonly string[]): string {
  return command
    .map((word) =>
      /^[\w%+,./:=@-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`,
    )
    .join(' ');
}
