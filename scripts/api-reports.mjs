// Usage: node scripts/api-reports.mjs [--check]
// Writes what each built library exports to its api.md. With --check, fails if one would change.
import { Extractor, ExtractorConfig } from '@microsoft/api-extractor';
import { fromRoot, packageFolders, readIfPresent, writeOutput } from './build/files.mjs';

const SCRATCH = fromRoot('node_modules/.cache/cli-router/api');

function configFor(name) {
  const projectFolder = fromRoot('packages', name);
  const entry = `${projectFolder}/dist/index.d.ts`;
  const compilerOptions = {
    target: 'ES2023',
    module: 'NodeNext',
    skipLibCheck: true,
    types: ['node'],
  };
  return ExtractorConfig.prepare({
    packageJsonFullPath: `${projectFolder}/package.json`,
    configObject: {
      projectFolder,
      mainEntryPointFilePath: entry,
      newlineKind: 'lf',
      compiler: { overrideTsconfig: { compilerOptions, files: [entry] } },
      apiReport: {
        enabled: true,
        reportFileName: name,
        reportFolder: SCRATCH,
        reportTempFolder: `${SCRATCH}/new`,
        // A type that is reached only through another is as much a promise.
        includeForgottenExports: true,
      },
    },
  });
}

function reportOf(name) {
  const config = configFor(name);
  Extractor.invoke(config, { localBuild: true, messageCallback: (note) => (note.handled = true) });
  return (
    readIfPresent(`${SCRATCH}/new/${name}.api.md`)
      // Adding a comment is no change to the API.
      .replace(/^ *\/\/ (?:@public ?)?(?:\(undocumented\))?\n/gm, '')
  );
}

const libraries = packageFolders().filter((name) => name !== 'cli');
for (const name of libraries) {
  const [file, report] = [`packages/${name}/api.md`, reportOf(name)];
  if (!process.argv.includes('--check')) {
    writeOutput(file, report);
  } else if (readIfPresent(file) !== report) {
    console.error(
      `${file} is out of date. Run "npm run api", and commit the change if you meant it.`,
    );
    process.exitCode = 1;
  }
}
