/** @jest-config-loader esbuild-register */
import type { Config } from 'jest';

const config: Config = {
  testMatch: ['<rootDir>/packages/*/test/**/*.test.ts', '<rootDir>/test/*.test.ts'],
  modulePathIgnorePatterns: ['/dist/', '/\\.cli-router/'],
  extensionsToTreatAsEsm: ['.ts'],
  transform: { '\\.ts$': ['ts-jest', { useESM: true }] },
  moduleNameMapper: {
    '^@cli-router/([a-z]+)$': '<rootDir>/packages/$1/src/index.ts',
    '^@cli-router/([a-z]+)/internal$': '<rootDir>/packages/$1/src/internal.ts',
    '^(\\.{1,2}/.*)\\.js$': '$1',
  },
  // Tests spend much of their time waiting for the processes that they start.
  maxWorkers: '100%',
  // A worker grows with each file, and starting a process costs more the larger its parent is.
  workerIdleMemoryLimit: '250MB',
  // Tests start real processes, and a loaded machine must not fail them.
  testTimeout: 120_000,
};

export default config;
