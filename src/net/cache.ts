/** What Varnish, nginx, Cloudflare, CloudFront, Fastly, Akamai, Vercel and others call their verdict. */
const STATUS_HEADER = /(?:^|-)cache(?:-status)?$/;
const HIT = /(?<![a-z])(?:hit|refreshhit|stale|updating|revalidated)(?![a-z-])/i;
const MISS = /(?<![a-z])(?:miss|bypass|expired|dynamic|pass|fwd)(?![a-z])/i;
/** RFC 9211 names the cache and its key too, and says `fwd=stale` of a request that did reach the origin. */
const STANDARD_HIT = /;\s*hit\s*(?:[;,]|$)/i;

/** Whether any cache on the way says that it answered. Undefined if the headers say nothing. */
export function isFromCache(headers: Record<string, string>): boolean | undefined {
  const verdicts = Object.entries(headers).filter(([name]) => STATUS_HEADER.test(name));
  const isHit = verdicts.some(([name, value]) => (name === 'cache-status' ? STANDARD_HIT : HIT).test(value));
  if (isHit || Number(headers.age) > 0) return true;
  return verdicts.some(([, value]) => MISS.test(value)) ? false : undefined;
}

export function lastModifiedOf(headers: Record<string, string>): string | undefined {
  const time = Date.parse(headers['last-modified'] ?? '');
  return Number.isNaN(time) ? undefined : new Date(time).toISOString();
}
