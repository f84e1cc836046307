import { quoteShellWord } from '@cli-router/core/internal';
import type { RoutePreview } from '@cli-router/workflow/internal';

export function routeLines(route: RoutePreview): string[] {
  const after = route.depends_on.length > 0 ? `, after ${route.depends_on.join(', ')}` : '';
  return [
    `${route.race_key ?? route.stage_id}: ${describe(route)} (${route.source}), ${route.access}${after}`,
    `  $ ${route.command.map(quoteShellWord).join(' ')}`,
    ...route.fallbacks.flatMap((fallback) => [
      `  fallback: ${describe(fallback)}, on ${fallback.on.join(', ')}`,
      `    $ ${fallback.command.map(quoteShellWord).join(' ')}`,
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
