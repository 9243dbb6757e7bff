import { rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { attempt } from '../../model/attempt.ts';
import { shortHash } from '../../model/short-hash.ts';
import type { Config, Target } from '../config/types.ts';
import { Notes } from '../guard/notes.ts';
import type { MonitorFiles } from '../monitor/defaults.ts';
import { stateFolder } from '../state.ts';

/** Raise it when `Config` changes in a way that a stored one cannot be read as. Every file then needs accepting again. */
const FORMAT = 1;
const MAX_LABEL_LENGTH = 40;

/** A file as the user accepted it. */
export interface Acceptance {
  /** Hooks compare the bytes themselves, since loading node:crypto would cost more than all the rest. */
  content: Buffer;
  config: Config;
}

interface StoredAcceptance {
  format: number;
  acceptedAt: string;
  /** In base64. */
  content: string;
  config: Omit<Config, 'targets'> & { targets: Target[] };
}

/** Kept apart, since golden runs can be large and most hooks do not need them. */
interface StoredFiles {
  sha256: string;
  files: MonitorFiles;
}

/** The latest acceptance of the file at this path. One that is damaged, or in another format, is none. */
export function readAcceptance(file: string): Acceptance | undefined {
  const stored = store().read<StoredAcceptance>(nameOf(file));
  return attempt(() => {
    if (stored?.format !== FORMAT || stored.config.source !== file) return undefined;
    const targets = new Map(stored.config.targets.map((target) => [target.name, target]));
    return { content: Buffer.from(stored.content, 'base64'), config: { ...stored.config, targets } };
  });
}

/** The profile and the golden runs as they were when the config was accepted. */
export function readAcceptedFiles({ source, sha256 }: Config): MonitorFiles {
  const stored = store().read<StoredFiles>(`${nameOf(source)}.monitor`);
  return stored?.sha256 === sha256 ? stored.files : { golden: [] };
}

export function saveAcceptance({ content, config }: Acceptance, files: MonitorFiles): void {
  const name = nameOf(config.source);
  store().write(`${name}.monitor`, { sha256: config.sha256, files } satisfies StoredFiles);
  store().write(name, {
    format: FORMAT,
    acceptedAt: new Date().toISOString(),
    content: content.toString('base64'),
    config: { ...config, targets: [...config.targets.values()] },
  } satisfies StoredAcceptance);
}

export function removeAcceptance(file: string): void {
  for (const ending of ['.json', '.monitor.json']) rmSync(join(store().folder, nameOf(file) + ending), { force: true });
}

function store(): Notes {
  return new Notes(join(stateFolder(), 'trust'));
}

/** The hash only spreads the names: the whole path is in the record, and is compared. */
function nameOf(file: string): string {
  return `${basename(dirname(file)).replace(/\W/g, '_').slice(0, MAX_LABEL_LENGTH)}-${shortHash(file)}`;
}
