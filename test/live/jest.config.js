export default {
  extensionsToTreatAsEsm: ['.ts'],
  transform: { '\\.ts$': ['ts-jest', { useESM: true, tsconfig: 'tsconfig.json' }] },
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  // The CLIs are heavy. The measurements are one file, and so have the machine to themselves.
  maxWorkers: 2,
  testTimeout: 180_000,
  verbose: true,
};
