packages:
  - packages/*
  - apps/*
  - examples
onlyBuiltDependencies:
  - better-sqlite3
  - esbuild
