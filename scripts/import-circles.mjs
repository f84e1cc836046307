// Fails if any source files import each other in a circle. Imports of types count too.
// ESLint's layer rules keep packages apart, so only relative imports need following.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import ts from 'typescript';
import { fromRoot, packageFolders } from './build/files.mjs';

const sources = packageFolders().flatMap((name) =>
  readdirSync(fromRoot(`packages/${name}/src`), { recursive: true })
    .filter((file) => file.endsWith('.ts'))
    .map((file) => path.join('packages', name, 'src', file)),
);

function importsOf(file) {
  return ts
    .preProcessFile(readFileSync(fromRoot(file), 'utf8'))
    .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
    .map(({ fileName }) => path.join(path.dirname(file), fileName.replace(/\.js$/, '.ts')));
}

const imports = new Map(sources.map((file) => [file, new Set(importsOf(file))]));
const visited = new Set();

function visit(file, trail) {
  if (trail.includes(file)) {
    console.error(`Import circle: ${[...trail.slice(trail.indexOf(file)), file].join('\n  -> ')}`);
    process.exitCode = 1;
  } else if (!visited.has(file)) {
    visited.add(file);
    for (const next of imports.get(file) ?? []) visit(next, [...trail, file]);
  }
}

for (const file of sources) visit(file, []);
