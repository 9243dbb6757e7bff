export const SHA256_HEX = /^[0-9a-f]{64}$/;

/** People and tools also write a digest in upper case, or after `sha256:`. */
export function normaliseDigest(written: string): string {
  return written
    .trim()
    .toLowerCase()
    .replace(/^sha-?256\s*[:=]\s*/, '');
}
