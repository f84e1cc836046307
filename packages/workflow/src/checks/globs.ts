import path from 'node:path';

/** As in `.gitignore`: a name with no slash matches at any depth, and a folder stands for all in it. */
export async function globMatcher(
  globs: readonly string[],
  prefix: string,
): Promise<(file: string) => boolean> {
  if (globs.length === 0) return () => false;
  const { default: picomatch } = await import('picomatch');
  const compile = (patterns: readonly string[]): ((file: string) => boolean) => {
    const expanded = patterns
      .map((glob) => glob.replace(/\/+$/, ''))
      .map((glob) => (glob.includes('/') ? glob.replace(/^\.?\//, '') : `**/${glob}`))
      // Picomatch would read a folder such as `app/(shop)` as a group.
      .map((glob) => glob.replace(/(?<!\\)[()|]/g, '\\$&'))
      .flatMap((glob) => [glob, `${glob}/**`]);
    return picomatch(expanded, { dot: true });
  };
  const matches = compile(globs.filter((glob) => !glob.startsWith('!')));
  const isExempt = compile(globs.flatMap((glob) => (glob.startsWith('!') ? glob.slice(1) : [])));
  return (file) => {
    const name = path.posix.relative(`/${prefix}`, `/${file}`);
    return matches(name) && !isExempt(name);
  };
}
