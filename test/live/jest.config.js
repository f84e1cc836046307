export default {
  extensionsToTreatAsEsm: ['.ts'],
  transform: { '\\.ts$': ['ts-jest', { useESM: true, tsconfig: 'tsconfig.json' }] },
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  // The CLIs are heavy, and the measurements need the machine to themselves.
  maxWorkers: 1,
  testTimeout: 180_000,
  verbose: true,
};
