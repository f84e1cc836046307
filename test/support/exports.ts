import path from 'node:path';
import ts from 'typescript';

/** What each package under `root` exports: values by name, and types as `type Name`. */
export function exportsOf(root: string, packages: string[]): Record<string, string[]> {
  const index = (name: string) => path.join(root, 'packages', name, 'src/index.ts');
  const program = ts.createProgram(packages.map(index), {
    module: ts.ModuleKind.NodeNext,
    noLib: true,
    types: [],
    paths: {
      '@cli-router/*/internal': [path.join(root, 'packages/*/src/internal.ts')],
      '@cli-router/*': [index('*')],
    },
  });
  const checker = program.getTypeChecker();
  const namesIn = (name: string) => {
    const module = checker.getSymbolAtLocation(program.getSourceFile(index(name))!)!;
    // A module's properties are its values; `export type` of a class is not among them.
    const values = new Set(checker.getTypeOfSymbol(module).getProperties());
    return checker
      .getExportsOfModule(module)
      .map((symbol) => (values.has(symbol) ? symbol.name : `type ${symbol.name}`))
      .sort();
  };
  return Object.fromEntries(packages.map((name) => [name, namesIn(name)]));
}
