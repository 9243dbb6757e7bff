import * as z from 'zod';
import { ReadFailure } from '../model/reading.ts';
import { maskSecrets } from '../model/redact.ts';

export const httpUrlSchema = z
  .string()
  .refine(
    (text) => /^https?:\/\//i.test(text) && URL.canParse(text),
    'Give a URL that starts with http:// or https://.',
  );

/** A URL that is fit to show and to store. */
export function withoutCredentials(url: string): string {
  return maskSecrets(url.replace(/(?<=^[a-z][\w+.-]*:\/\/)[^/?#]*@/i, ''));
}

/** Where a redirect leads. It may stay in its origin, or go from http to https on the same host. */
export function followRedirect(from: URL, location: string): URL {
  const to = new URL(location, from);
  const isUpgrade = from.protocol === 'http:' && to.protocol === 'https:' && to.hostname === from.hostname;
  if (isUpgrade || to.origin === from.origin) return to;
  throw new ReadFailure('out_of_scope', `It redirects to ${withoutCredentials(to.href)}, outside ${from.origin}.`);
}
