import { writeFileSync } from 'node:fs';
import { checksOf } from '../../../results/commands/checks.ts';
import { probeScript } from '../../../shell/probe/rewrite.ts';
import type { Dialect } from '../../../shell/probe/types.ts';
import { ENDINGS, readStart } from './starts.ts';
import { PROBED_MARK } from './wrapping.ts';

/** Linux refuses an argument of 128 KiB, and a shell whose `exec` fails is gone. */
const MAX_SCRIPT_BYTES = 120 * 1024;
/** What reading makes of bytes that are not UTF-8, which would then reach the command changed. */
const REPLACEMENT = '\uFFFD';

/** The host's script with probes on its checks. What it takes to read their log is left beside the record. */
export function probeStart(record: string, dialect: Dialect): string | undefined {
  const start = readStart(record);
  if (start === undefined) return undefined;
  const probed = probeScript(start.command, start.stem + ENDINGS.log, { only: isCheck, logsSuccess: true, dialect });
  if (probed === undefined) return undefined;
  const script = PROBED_MARK + start.wrap(probed.script);
  if (Buffer.byteLength(script) > MAX_SCRIPT_BYTES || script.includes(REPLACEMENT)) return undefined;

  // The hook that reads the log then needs no table of checks.
  const probes = probed.probes.map((probe) => ({
    ...probe,
    stages: probe.stages.map((stage) =>
      stage.origins.some(({ argv }) => isCheck(argv)) ? stage : { ...stage, origins: [] },
    ),
  }));
  writeFileSync(start.stem + ENDINGS.probes, JSON.stringify({ script: '', probes }), { flag: 'wx' });
  return script;
}

function isCheck(argv: string[]): boolean {
  return checksOf(argv) !== undefined;
}
