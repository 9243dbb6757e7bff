import { relative } from 'node:path';
import { escapeControls, maskSecrets } from '../../../model/redact.ts';
import type { Config, Target } from '../../config/types.ts';

export function describeTarget(target: Target, config: Config): string {
  const live = target.live ? `, live at ${target.live.replace(/(?<=\/\/)[^/?#]*@/, '')}` : '';
  const approval = target.risk === 'critical' ? " (each publish needs a person's approval)" : '';
  return plain(`${target.name}: ${placeOf(target, config)}${live}${approval}`);
}

export function placeOf({ publish }: Target, { folder }: Config): string {
  if ('command' in publish) return 'deployed by a command';
  if ('s3' in publish) return publish.s3;
  const path = relative(folder, publish.file);
  return path.startsWith('..') ? publish.file : path;
}

export function publishCommand({ name }: Target): string {
  return `\`saydid publish ${name} <file>\``;
}

export function plain(text: string): string {
  return escapeControls(maskSecrets(text)).replace(/\s+/g, ' ');
}
