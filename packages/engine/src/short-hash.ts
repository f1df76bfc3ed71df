/** FNV-1a, as six hexadecimal digits. */
export function shortHash(text: string): string {
  const hash = [...text].reduce((sum, letter) => Math.imul(sum ^ letter.charCodeAt(0), 16_777_619), 0x811c9dc5);
  return (hash >>> 8).toString(16).padStart(6, "0");
}
