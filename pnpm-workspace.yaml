packages:
  - packages/*

# Both ship prebuilt binaries as optional dependencies, so their install scripts have nothing to do.
ignoredBuiltDependencies:
  - '@parcel/watcher'
  - esbuild
  - unrs-resolver
