import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { SaydidError } from '../../model/errors.ts';
import type { GateResult } from '../../model/gate.ts';
import { errorMessage } from '../../model/system-error.ts';
import type { GateFlags } from '../commands/gate.ts';
import { printError, printLines } from '../output.ts';
import { toSafeJson } from '../report/json.ts';
import { Screen } from '../screen.ts';
import { safeLine } from '../text.ts';
import { renderJunit } from './junit.ts';
import { renderMarkdown } from './markdown.ts';
import { renderDecision } from './terminal.ts';

const RENDERERS: Record<GateFlags['format'], (result: GateResult) => string[]> = {
  text: (result) => renderDecision(result, Screen.of(process.stdout)),
  json: (result) => [toSafeJson(result)],
  junit: renderJunit,
  markdown: renderMarkdown,
};

/** Every form comes from the one decision, since deciding again would use up a retry. */
export async function reportDecision(result: GateResult, flags: GateFlags): Promise<void> {
  await printLines(RENDERERS[flags.json ? 'json' : flags.format](result));
  printWarnings(result.warnings);
  if (flags.junit !== undefined) await writeReport(flags.junit, renderJunit(result));
  if (flags.markdown !== undefined) await writeReport(flags.markdown, renderMarkdown(result));
}

export function printWarnings(warnings: readonly string[]): void {
  for (const warning of warnings) printError(`warning: ${safeLine(warning)}`);
}

async function writeReport(file: string, lines: readonly string[]): Promise<void> {
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, `${lines.join('\n')}\n`);
  } catch (cause) {
    const problem = `The decision is recorded, but "${file}" cannot be written: ${errorMessage(cause)}`;
    throw new SaydidError('bad_usage', problem, { cause });
  }
}
