import writeFileAtomic from "write-file-atomic";

/** Replaces a file, for its owner alone to read. Readers see the old text or the new, never half. */
export function writePrivateFile(file: string, text: string, { fsync = true } = {}): void {
  writeFileAtomic.sync(file, text, { mode: 0o600, fsync });
}
