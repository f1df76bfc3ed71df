packages:
  - packages/*
  - apps/*
  - examples
  - bench
onlyBuiltDependencies:
  - better-sqlite3
  - esbuild
packageExtensions:
  # It uses this without saying so.
  "@nostr-relay/common":
    dependencies:
      "@noble/hashes": ^1.8.0
