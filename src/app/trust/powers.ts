import type { S3Location } from '../../net/s3.ts';
import type { Check, Config, Recheck, Target } from '../config/types.ts';

type Secret = string | { env: string };

/** All that a config would let saydid run, fetch, read and write, a line each. Nothing is cut short. */
export function powersOf(config: Config): string[] {
  const { done, rechecks, targets, webhook, hooks } = config;
  const occasion = hooks.done ? 'when an agent stops' : 'as a done check';
  return [
    ...done.map((check) => `${powerOf(check)} ${occasion}`),
    ...rechecks.map((recheck) => recheckPower(recheck, 'the done checks pass')),
    ...[...targets.values()].flatMap(targetPowers),
    ...(webhook ? [`post reviews to ${nameOf(webhook)}`] : []),
    ...monitorPowers(config),
    ...(hooks.mode ? [`set the hooks' mode to ${hooks.mode}`] : []),
  ];
}

function powerOf(check: Check): string {
  if ('command' in check) return `run ${quoted(check.command)}`;
  if ('sql' in check) return `query ${nameOf(check.database)} with ${quoted(check.sql)}`;
  if ('s3' in check) return `fetch ${objectOf(check)}`;
  if ('file' in check) return `read ${quoted(check.file)}`;
  if ('git' in check) {
    const remote = check.pushed ? ` and ask its remote about ${quoted(check.pushed)}` : '';
    return `read the repository ${quoted(check.git)}${remote}`;
  }
  const variables = Object.values(check.requestHeaders ?? {}).filter((value) => typeof value !== 'string');
  return `fetch ${quoted(check.http)}${sending(variables)}`;
}

function recheckPower(recheck: Recheck, event: string): string {
  return `${powerOf(recheck)} ${recheck.after} after ${event}`;
}

function targetPowers({ name, publish, live, origin, rechecks }: Target): string[] {
  const urls = [live, origin].filter((url) => url !== undefined);
  return [
    `${publishPower(publish)} to publish ${name}`,
    ...urls.map((url) => `fetch ${quoted(url)} to verify ${name}`),
    ...rechecks.map((recheck) => recheckPower(recheck, `${name} is verified`)),
  ];
}

function publishPower(publish: Target['publish']): string {
  if ('command' in publish) return `run ${quoted(publish.command)}`;
  return `write ${'file' in publish ? quoted(publish.file) : objectOf(publish)}`;
}

function monitorPowers({ monitor: { embedder, golden, profile, rules, keyActions } }: Config): string[] {
  const key = embedder?.apiKey ? [embedder.apiKey] : [];
  return [
    ...(embedder ? [`post the agent's steps to ${quoted(embedder.url)}${sending(key)}`] : []),
    ...[golden, profile].flatMap((path) => (path ? [`read ${quoted(path)} for the monitor`] : [])),
    ...[...(rules ?? []), ...(keyActions ?? [])].map((rule) => {
      const message = 'message' in rule && rule.message ? `: ${quoted(rule.message)}` : '';
      return `remind the agent of ${quoted(rule.name)}${message}`;
    }),
  ];
}

function objectOf({ s3, endpoint }: S3Location): string {
  return `${quoted(s3)}${endpoint ? ` at ${quoted(endpoint)}` : ''} with your AWS credentials`;
}

function sending(variables: Secret[]): string {
  return variables.length === 0 ? '' : ` with ${variables.map(nameOf).join(' and ')}`;
}

function nameOf(secret: Secret): string {
  return typeof secret === 'string' ? quoted(secret) : `$${secret.env}`;
}

/** A line break or a quote in the file's text cannot pass for the end of it. */
function quoted(text: string): string {
  return JSON.stringify(text);
}
