import type { Invocation, ScriptResult } from '../types.ts';
import { isInterruption, type Marker, readMarkers } from './markers.ts';
import { quietSuccesses } from './silence.ts';

/** What the exit code and the output say, before the script's logic is applied. */
export interface Clues {
  /** Whether the script's status was zero. Absent when it is unknown or says nothing. */
  passed: boolean | undefined;
  /** It is still running, was killed, or was given up by the shell. */
  mayStopAnywhere: boolean;
  mayIgnoreErrexit: boolean;
  ofCommand: Map<number, Clue>;
}

interface Clue extends Marker {
  /** If it ran, it passed. */
  passes?: true;
}

/** Errors after which the shell abandons the script or the line. */
const FATAL_ERROR =
  /(?:sh|\(eval\)):[^\n]{0,120}?(?:unbound variable|parameter (?:null or )?not set|syntax error|parse error|bad substitution|no matches found|read-?only variable|unmatched|unexpected EOF)/i;

export function readClues(invocations: Invocation[], result: ScriptResult): Clues {
  const { exitCode, output, mayIgnoreErrexit = false } = result;
  // Such a trap can end the script after any command, with a status of its own.
  const trapsExit = invocations.some(({ argv }) => argv[0] === 'trap' && /\bexit\b/.test(argv[1] ?? ''));
  const wasAbandoned = exitCode !== 0 && FATAL_ERROR.test(output);
  const mayStopAnywhere = exitCode === undefined || isInterruption(exitCode) || wasAbandoned || trapsExit;
  const isWhole = !mayStopAnywhere && result.outputCut === undefined;

  const ofCommand: Map<number, Clue> = readMarkers(invocations, output, isWhole);
  for (const position of quietSuccesses(invocations, result)) {
    ofCommand.set(position, { ...ofCommand.get(position), passes: true });
  }
  const passed = exitCode === undefined || trapsExit ? undefined : exitCode === 0;
  return { passed, mayStopAnywhere, mayIgnoreErrexit, ofCommand };
}
