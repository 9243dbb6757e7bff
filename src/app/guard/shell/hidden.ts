import type { CommandStep, ProbedStatus } from '../../../model/step.ts';

/** What follows a command whose status the script prints: `; echo $?`, or `| tail; echo ${PIPESTATUS[0]}`. */
const PRINTS_STATUS = /^ *(?:[;\n]|\|\|)\s*echo [^\n;|&]*\$\?|^ *\|[^\n;]*[;\n]\s*echo [^\n;|&]*PIPESTATUS/;
/** With these, the same words may check something else the next time. */
const VARIES = /\b(?:cd|pushd|for|while|export|checkout|switch)\b/;

/** The failed checks of a run that the agent may not know of. */
export function hiddenFailures({ probed = [], script, output }: CommandStep): ProbedStatus[] {
  return probed.filter((status, index) => {
    if (status.exitCode === 0 || isPrinted(status, script, output)) return false;
    const passesLater = probed
      .slice(index)
      .some(({ command, exitCode }) => command === status.command && exitCode === 0);
    return !passesLater || VARIES.test(script);
  });
}

function isPrinted({ command, exitCode }: ProbedStatus, script: string, output: string): boolean {
  const [, ...rests] = script.split(command);
  const isEchoed = rests.length > 0 && rests.every((rest) => PRINTS_STATUS.test(rest));
  return isEchoed && new RegExp(`\\b${exitCode}\\b`).test(output);
}
